import type { Rule, State } from '../hfsm/index.ts';

// Rules that several states, or both brains, share.

export const JOIN_FIGHT: Rule = { when: ['inContact'], unless: ['hasJob', 'sneaking'], go: 'COMBAT' };
export const LEAVE_FIGHT: Rule[] = [
  { unless: ['inContact'], go: 'ALERT' },
  { when: ['hasJob'], go: 'ALERT' },
];
export const WAKE_UP: Rule[] = [
  { when: ['alerted'], go: 'ALERT' },
  { when: ['suspicious'], go: 'ALERT' },
  { when: ['hasJob'], go: 'ALERT' },
];
export const KEEP_POST: Rule[] = [
  { when: ['hasPatrol'], run: 'patrol' },
  { when: ['atPost'], run: 'keepWatch' },
  { when: ['holdsPost'], run: 'returnToPost' },
];
export const LOOK_INTO_IT: Rule[] = [
  { when: ['holdsPost', 'knowEnemy', 'enemyNear'], run: 'pursue' },
  { when: ['holdsPost', 'suspicious'], run: 'investigate' },
];

export const PURSUE_GOAL: Rule[] = [
  ...KEEP_POST,
  { when: ['hasObjective'], unless: ['atObjective'], run: 'advance' },
  { when: ['atObjective'], run: 'takePost' },
  { run: 'stand' },
];

export const SHOOT: Rule = { when: ['enemyInRange'], run: 'kneelAndShoot' };

/** Out of sight, the enemy must come on one by one. */
export const PULL_BACK: Rule[] = [
  { when: ['outgunned', 'hasShield'], run: 'backAway', urgent: true },
  {
    when: ['outgunned', 'tookDamage'],
    unless: ['stanceAllOut', 'hasShield', 'inCover'],
    run: 'breakSight',
    urgent: true,
  },
];

/** What is left when nothing better offers itself. */
export const FIGHT_IN_THE_OPEN: Rule[] = [SHOOT, { run: 'closeIn' }, { run: 'keepAim' }];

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
} satisfies Record<string, State>;

export const KNOCK_OUT: Rule = { when: ['knocked'], go: 'KNOCK' };

export const FALL_OR_WORK: Rule[] = [
  KNOCK_OUT,
  { when: ['atWork'], go: 'INTERACTING' },
  { when: ['scripted'], unless: ['atWork', 'vaultOpened'], go: 'SCRIPT' },
];
