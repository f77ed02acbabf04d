import type { ConditionName } from './conditions.ts';
import { type CombatState, type GameRule, type GameState, LEAVE_FIGHT, SHOOT, type StateName } from './rules.ts';

/** Self-preservation outranks a part, and so does a direct order. */
const OUTRANKS_A_PART = ['stanceFlee', 'enemyInReach', 'ordered'] as const;
const takePart = (part: ConditionName, go: StateName): GameRule => ({ when: [part], unless: OUTRANKS_A_PART, go });
const leavePart = (part: ConditionName): GameRule[] => [
  { unless: [part], go: 'fight' },
  { when: ['ordered'], go: 'fight' },
];

/** Out of sight, the enemy must come on one by one. */
const PULL_BACK: GameRule[] = [
  { when: ['outgunned', 'hasShield'], run: 'backAway', urgent: true },
  {
    when: ['outgunned', 'tookDamage'],
    unless: ['stanceAllOut', 'hasShield', 'inCover'],
    run: 'breakSight',
    urgent: true,
  },
];

/** What is left when nothing better offers itself. */
const FIGHT_IN_THE_OPEN: GameRule[] = [SHOOT, { run: 'closeIn' }, { run: 'keepAim' }];

export const COMBAT_STATES: Record<'COMBAT' | CombatState, GameState> = {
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
      { when: ['enemyClose'], unless: ['outOfAmmo'], run: 'kneelAndShoot' },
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
      { when: ['inCover'], unless: ['outOfAmmo'], run: 'fireFromCover' },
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
};
