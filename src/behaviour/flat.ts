import type { Rule, State } from '../hfsm/index.ts';
import { JOIN_FIGHT, KEEP_POST, LEAVE_FIGHT, LOOK_INTO_IT, WAKE_UP, WORK_AND_FALL } from './rules.ts';

const PURSUE_GOAL: Rule[] = [
  ...KEEP_POST,
  { when: ['hasObjective'], unless: ['atObjective'], run: 'headForGoal' },
  { run: 'stand' },
];

/** The control for experiments: one level, no cover, no care and no tactics. */
export const FLAT_STATES: Record<string, State> = {
  IDLE: { rules: [JOIN_FIGHT, ...WAKE_UP, ...PURSUE_GOAL] },
  ALERT: {
    rules: [
      JOIN_FIGHT,
      { unless: ['alerted', 'suspicious', 'hasJob'], go: 'IDLE' },
      { when: ['hasJob'], run: 'goToJob', urgent: true },
      ...LOOK_INTO_IT,
      ...PURSUE_GOAL,
    ],
  },
  COMBAT: {
    enter: 'callContact',
    exit: 'cheerIfWon',
    rules: [
      ...LEAVE_FIGHT,
      { when: ['outOfAmmo', 'enemyInReach'], run: 'punch' },
      { when: ['outOfAmmo'], run: 'charge' },
      // Only a neutral blocks this brain's line.
      { when: ['lineBlocked'], run: 'clearLine', urgent: true },
      { when: ['tookDamage'], run: 'sidestep', urgent: true },
      { when: ['magazineEmpty'], run: 'reload' },
      { when: ['enemyInGoodRange'], run: 'shoot' },
      { when: ['lowMagazine'], unless: ['seeEnemy', 'matesEngaged'], run: 'reload' },
      { run: 'closeIn' },
      { when: ['enemyInRange'], run: 'shoot' },
      { run: 'keepAim' },
    ],
  },
  ...WORK_AND_FALL,
};
