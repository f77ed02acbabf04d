import type { State } from '../hfsm/index.ts';
import { ALERT_STATES } from './alert-states.ts';
import { COMBAT_STATES } from './combat-states.ts';
import { FALL_OR_WORK, JOIN_FIGHT, PURSUE_GOAL, SHOOT, WAKE_UP, WORK_AND_FALL } from './rules.ts';

/** The shared tree, which is the rifleman's whole brain. */
export const STATES: Record<string, State> = {
  standing: {
    hidden: true,
    rules: [
      ...FALL_OR_WORK,
      { when: ['orderGuard'], unless: ['atWork', 'scripted'], go: 'GUARD' },
      { when: ['orderHold'], unless: ['atWork', 'scripted'], go: 'STANDBY' },
      { when: ['orderStay'], unless: ['atWork', 'scripted'], go: 'STANDBY' },
    ],
  },
  IDLE: {
    parent: 'standing',
    rules: [
      JOIN_FIGHT,
      ...WAKE_UP,
      { when: ['ordered'], go: 'ALERT' },
      { when: ['hasPart'], go: 'ALERT' },
      ...PURSUE_GOAL,
    ],
  },
  ...ALERT_STATES,
  ...COMBAT_STATES,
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
  STANDBY: {
    parent: 'standing',
    rules: [
      { unless: ['orderHold', 'orderStay'], go: 'ALERT' },
      // A hold ends in danger, but a place is defended.
      { when: ['orderStay', 'enemyInRange'], unless: ['sneaking', 'outOfAmmo'], run: 'kneelAndShoot', urgent: true },
      {
        when: ['orderStay', 'inContact', 'knowEnemy'],
        unless: ['sneaking', 'lowMagazine'],
        run: 'keepAim',
        urgent: true,
      },
      { run: 'standBy' },
    ],
  },
  INTERACTING: { ...WORK_AND_FALL.INTERACTING, parent: 'standing' },
  SCRIPT: { ...WORK_AND_FALL.SCRIPT, parent: 'standing' },
  KNOCK: WORK_AND_FALL.KNOCK,
  DEAD: WORK_AND_FALL.DEAD,
};
