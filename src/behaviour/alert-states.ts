import type { State } from '../hfsm/index.ts';
import { JOIN_FIGHT, LOOK_INTO_IT, PURSUE_GOAL } from './rules.ts';

export const ALERT_STATES: Record<string, State> = {
  ALERT: {
    parent: 'standing',
    rules: [
      JOIN_FIGHT,
      { unless: ['alerted', 'suspicious', 'hasJob', 'ordered', 'hasPart'], go: 'IDLE' },
      { when: ['hasJob'], run: 'goToJob', urgent: true },
      { when: ['orderGoTo'], run: 'goWhereTold', urgent: true },
      { when: ['fireAhead'], unless: ['sneaking', 'carryingOut'], run: 'workAngles', urgent: true },
      { when: ['orderFollow'], unless: ['isLeader'], run: 'followLeader', urgent: true },
    ],
  },
  watchful: {
    parent: 'ALERT',
    rules: [
      { when: ['gunfight'], unless: ['sneaking', 'holdsPost'], run: 'workAngles' },
      { when: ['justWon'], unless: ['sneaking'], run: 'watchForMore' },
      ...LOOK_INTO_IT,
      ...PURSUE_GOAL,
    ],
  },
};
