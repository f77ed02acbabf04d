import { type AlertState, type GameState, JOIN_FIGHT, LOOK_INTO_IT, PURSUE_GOAL } from './rules.ts';

export const ALERT_STATES: Record<'ALERT' | AlertState, GameState> = {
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
};
