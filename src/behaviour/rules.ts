import type { HighState } from '../core/definitions.ts';
import type { Rule, State } from '../hfsm/index.ts';
import type { ActionName } from './actions.ts';
import type { ConditionName } from './conditions.ts';
import type { ScheduleName } from './schedules/index.ts';

export type AlertState = 'watchful' | 'stalking' | 'searching' | 'lurking';
type Part = 'bait' | 'luring' | 'fleeingToTrap' | 'ambush' | 'suppress' | 'flank' | 'angler' | 'support';
export type CombatState = 'fight' | 'melee' | 'retreat' | Part;
export type StateName = 'standing' | HighState | AlertState | CombatState;
export type GameRule = Rule<ConditionName, StateName, ScheduleName, ActionName>;
export type GameState = State<ConditionName, StateName, ScheduleName, ActionName>;

// Rules that several states, or both brains, share.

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

export const PURSUE_GOAL: GameRule[] = [
  ...KEEP_POST,
  { when: ['hasObjective'], unless: ['atObjective'], run: 'advance' },
  { when: ['atObjective'], run: 'takePost' },
  { run: 'stand' },
];

export const SHOOT: GameRule = { when: ['enemyInRange'], run: 'kneelAndShoot' };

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
  // One that gets up and goes straight to work must not come back here when the work is done.
  KNOCK: { enter: 'dropEverything', resumeIn: 'ALERT', rules: [{ unless: ['knocked', 'dead'], go: 'ALERT' }] },
  DEAD: { enter: 'dropEverything' },
} satisfies Partial<Record<StateName, GameState>>;

export const FALL_OR_WORK: GameRule[] = [
  { when: ['knocked'], go: 'KNOCK' },
  { when: ['atWork'], go: 'INTERACTING' },
  { when: ['scripted'], unless: ['atWork', 'vaultOpened'], go: 'SCRIPT' },
];
