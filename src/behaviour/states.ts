import type { HighState } from '../core/definitions.ts';
import type { Rule, State } from '../hfsm/index.ts';
import type { ActionName } from './actions.ts';
import type { ConditionName } from './conditions.ts';
import type { ScheduleName } from './schedules/index.ts';

type AlertState = 'watchful' | 'stalking' | 'searching' | 'lurking';
type CombatState = 'fight' | 'melee' | 'retreat' | 'bait' | 'ambush' | 'suppress' | 'flank' | 'angler' | 'support';
type BaitState = 'luring' | 'fleeingToTrap';
export type StateName = 'standing' | HighState | AlertState | CombatState | BaitState;
export type GameRule = Rule<ConditionName, StateName, ScheduleName, ActionName>;
export type GameState = State<ConditionName, StateName, ScheduleName, ActionName>;

/** Self-preservation outranks a part, and so does a direct order. */
const OUTRANKS_A_PART = ['stanceFlee', 'enemyInReach', 'ordered'] as const;
const takePart = (part: ConditionName, go: StateName): GameRule => ({ when: [part], unless: OUTRANKS_A_PART, go });
const leavePart = (part: ConditionName): GameRule[] => [
  { unless: [part], go: 'fight' },
  { when: ['ordered'], go: 'fight' },
];

export const JOIN_FIGHT: GameRule = { when: ['inContact'], unless: ['hasJob', 'sneaking'], go: 'COMBAT' };
export const LEAVE_FIGHT: GameRule[] = [
  { unless: ['inContact'], go: 'ALERT' },
  { when: ['hasJob'], go: 'ALERT' },
];
export const WAKE_UP: GameRule[] = [
  { when: ['alerted'], go: 'ALERT' },
  { when: ['suspicious'], go: 'ALERT' },
  { when: ['hasJob'], go: 'ALERT' },
];
export const KEEP_POST: GameRule[] = [
  { when: ['hasPatrol'], run: 'patrol' },
  { when: ['atPost'], run: 'keepWatch' },
  { when: ['holdsPost'], run: 'returnToPost' },
];
export const LOOK_INTO_IT: GameRule[] = [
  { when: ['holdsPost', 'knowEnemy', 'enemyNear'], run: 'pursue' },
  { when: ['holdsPost', 'suspicious'], run: 'investigate' },
];

const PURSUE_GOAL: GameRule[] = [
  ...KEEP_POST,
  { when: ['hasObjective'], unless: ['atObjective'], run: 'advance' },
  { when: ['atObjective'], run: 'takePost' },
  { run: 'stand' },
];

const SHOOT: GameRule = { when: ['enemyInRange'], run: 'kneelAndShoot' };

/** Out of sight, the enemy must come on one by one. */
const PULL_BACK: GameRule[] = [
  { when: ['outgunned', 'hasShield'], run: 'backAway', urgent: true },
  {
    when: ['outgunned', 'underFire'],
    unless: ['stanceAllOut', 'hasShield', 'inCover'],
    run: 'breakSight',
    urgent: true,
  },
];

/** What is left when nothing better offers itself. */
const FIGHT_IN_THE_OPEN: GameRule[] = [SHOOT, { run: 'closeIn' }, { run: 'keepAim' }];

/** The states that both brains share, with no parent. */
export const WORK_AND_FALL = {
  INTERACTING: {
    exit: 'dropLock',
    rules: [
      { when: ['vaultOpened'], go: 'ALERT' },
      { unless: ['atWork'], go: 'previous' },
      { when: ['atLock'], run: 'pickLock' },
      { run: 'work' },
    ],
  },
  SCRIPT: { rules: [{ unless: ['scripted'], go: 'IDLE' }, { run: 'followScript' }] },
  KNOCK: { enter: 'dropEverything', rules: [{ unless: ['knocked', 'dead'], go: 'ALERT' }] },
  DEAD: { enter: 'dropEverything' },
} satisfies Partial<Record<StateName, GameState>>;

export const FALL_OR_WORK: GameRule[] = [
  { when: ['knocked'], go: 'KNOCK' },
  { when: ['atWork'], go: 'INTERACTING' },
  { when: ['scripted'], unless: ['atWork', 'vaultOpened'], go: 'SCRIPT' },
];

/** The shared tree, which is the rifleman's whole brain. */
export const STATES: Record<StateName, GameState> = {
  standing: {
    hidden: true,
    rules: [
      ...FALL_OR_WORK,
      { when: ['orderGuard'], unless: ['atWork', 'scripted'], go: 'GUARD' },
      { when: ['orderHold'], unless: ['atWork', 'scripted'], go: 'STANDBY' },
    ],
  },
  IDLE: { parent: 'standing', rules: [JOIN_FIGHT, ...WAKE_UP, { when: ['ordered'], go: 'ALERT' }, ...PURSUE_GOAL] },

  ALERT: {
    parent: 'standing',
    rules: [
      JOIN_FIGHT,

      { unless: ['alerted', 'suspicious', 'hasJob', 'ordered'], go: 'IDLE' },
      { when: ['hasJob'], run: 'goToJob', urgent: true },
      { when: ['orderGoTo'], run: 'goWhereTold', urgent: true },
      { when: ['orderFollow'], unless: ['isLeader'], run: 'followLeader', urgent: true },
    ],
  },
  watchful: {
    parent: 'ALERT',
    rules: [
      { when: ['partStalker'], go: 'stalking' },
      { when: ['partBait'], go: 'lurking' },
      { when: ['partAmbush'], go: 'lurking' },
      { when: ['partSearchLead'], go: 'searching' },
      { when: ['partSearchWing'], go: 'searching' },
      { when: ['justWon'], unless: ['sneaking'], run: 'watchForMore' },
      ...LOOK_INTO_IT,
      ...PURSUE_GOAL,
    ],
  },
  stalking: {
    parent: 'ALERT',
    rules: [
      { unless: ['partStalker'], go: 'watchful' },
      { when: ['enemyClose'], run: 'takeDown' },
      { run: 'stalk' },
      { run: 'stand' },
    ],
  },
  lurking: {
    parent: 'ALERT',
    rules: [
      { unless: ['partBait', 'partAmbush'], go: 'watchful' },
      { when: ['partBait'], run: 'drawThemOn' },

      { run: 'setUpAmbush' },
      { run: 'lieInWait' },
      { run: 'stand' },
    ],
  },
  searching: {
    parent: 'ALERT',
    rules: [
      { unless: ['partSearchLead', 'partSearchWing'], go: 'watchful' },
      { when: ['partSearchWing'], run: 'coverPartner' },
      { run: 'search' },
      { run: 'stand' },
    ],
  },

  COMBAT: {
    parent: 'standing',
    enter: 'callContact',
    exit: 'cheerIfWon',
    rules: [
      ...LEAVE_FIGHT,
      { when: ['enemyInReach'], go: 'melee' },
      { when: ['stanceFlee'], unless: ['enemyInReach'], go: 'retreat' },
      takePart('partBait', 'bait'),
      takePart('partAmbush', 'ambush'),
      takePart('partSuppress', 'suppress'),
      takePart('partFlank', 'flank'),
      takePart('partAngler', 'angler'),
      takePart('partSupport', 'support'),
      { when: ['orderGoTo'], run: 'goWhereTold', urgent: true },
    ],
  },
  fight: {
    parent: 'COMBAT',
    rules: [
      { when: ['outOfAmmo'], run: 'charge' },
      { when: ['magazineEmpty', 'underFire'], unless: ['inCover', 'hasShield'], run: 'breakSight', urgent: true },
      { when: ['magazineEmpty'], run: 'reload' },
      { when: ['flanked'], run: 'leaveFlankedCover', urgent: true },
      { when: ['lowMagazine'], unless: ['seeEnemy', 'matesEngaged'], run: 'reload' },
      ...PULL_BACK,
      { when: ['stanceAllOut', 'enemyInRange'], unless: ['enemyInGoodRange'], run: 'closeIn' },
      { when: ['coverStale'], run: 'changeCover' },
      { when: ['inCover'], run: 'fireFromCover' },
      { when: ['enemyInGoodRange'], unless: ['underFire'], run: 'kneelAndShoot' },
      { unless: ['seeEnemy', 'matesEngaged'], run: 'holdAngle' },
      { when: ['underFire', 'enemyInRange'], run: 'diveForCover' },
      { when: ['underFire', 'enemyInRange'], run: 'kneelAndShoot' },
      { run: 'takeCover' },
      { when: ['seeEnemy'], unless: ['enemyInRange'], run: 'workForward' },
      ...FIGHT_IN_THE_OPEN,
    ],
  },
  melee: {
    parent: 'COMBAT',
    rules: [
      { unless: ['enemyInReach'], go: 'fight' },
      { run: 'kick' },
      { unless: ['enemyShielded', 'magazineEmpty', 'outOfAmmo'], run: 'shoot' },
      { run: 'heavyPunch' },
      { run: 'punch' },
    ],
  },
  retreat: {
    parent: 'COMBAT',
    rules: [
      { unless: ['stanceFlee'], go: 'fight' },
      { when: ['goalEscape'], run: 'runForExit' },
      { unless: ['seeEnemy', 'underFire'], run: 'lieLow' },
      { unless: ['enemyClose'], run: 'breakSight' },
      { unless: ['enemyClose'], run: 'fallBack' },
      SHOOT,
      { run: 'lieLow' },
    ],
  },
  bait: { parent: 'COMBAT', rules: leavePart('partBait') },
  luring: {
    parent: 'bait',
    rules: [
      { when: ['noticed'], go: 'fleeingToTrap' },
      { unless: ['seeEnemy'], go: 'fleeingToTrap' },

      { when: ['squadSaysGo'], run: 'showSelf', urgent: true },
      { run: 'awaitTrap' },
    ],
  },
  fleeingToTrap: {
    parent: 'bait',
    rules: [
      { when: ['enemyClose'], run: 'kneelAndShoot' },
      { when: ['seeEnemy'], unless: ['squadSaysGo'], run: 'breakSight' },
      { run: 'leadIntoTrap' },
      SHOOT,
      { run: 'drawThemOn' },
      { run: 'stand' },
    ],
  },
  ambush: {
    parent: 'COMBAT',
    rules: [...leavePart('partAmbush'), ...PULL_BACK, SHOOT, { run: 'setUpAmbush' }, { run: 'lieInWait' }],
  },
  suppress: {
    parent: 'COMBAT',
    rules: [
      ...leavePart('partSuppress'),
      { when: ['magazineEmpty'], run: 'reload' },
      { when: ['flanked'], run: 'leaveFlankedCover', urgent: true },
      { unless: ['outOfAmmo'], run: 'pinDown' },
      ...FIGHT_IN_THE_OPEN,
    ],
  },
  flank: {
    parent: 'COMBAT',
    rules: [
      ...leavePart('partFlank'),
      { run: 'outflank' },
      { when: ['inCover'], run: 'fireFromCover' },
      ...FIGHT_IN_THE_OPEN,
    ],
  },
  angler: {
    parent: 'COMBAT',
    rules: [
      ...leavePart('partAngler'),
      { unless: ['underFire'], run: 'taunt' },
      { run: 'drawOff' },
      { run: 'runForExit' },
    ],
  },
  support: {
    parent: 'COMBAT',
    rules: [
      ...leavePart('partSupport'),
      {
        when: ['enemyInRange'],
        unless: ['squadSaysGo', 'magazineEmpty', 'outOfAmmo', 'lowHealth'],
        run: 'coverWithdrawal',
        urgent: true,
      },
      { run: 'bound' },
      ...FIGHT_IN_THE_OPEN,
    ],
  },

  GUARD: {
    parent: 'standing',
    rules: [
      { unless: ['orderGuard'], go: 'ALERT' },
      { unless: ['nearWard'], run: 'joinWard' },
      SHOOT,
      { run: 'standGuard' },
      { run: 'stand' },
    ],
  },
  STANDBY: { parent: 'standing', rules: [{ unless: ['orderHold'], go: 'ALERT' }, { run: 'standBy' }] },
  INTERACTING: { ...WORK_AND_FALL.INTERACTING, parent: 'standing' },
  SCRIPT: { ...WORK_AND_FALL.SCRIPT, parent: 'standing' },
  KNOCK: WORK_AND_FALL.KNOCK,
  DEAD: WORK_AND_FALL.DEAD,
};
