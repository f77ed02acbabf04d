import type { State } from '../hfsm/index.ts';
import { FIGHT_IN_THE_OPEN, LEAVE_FIGHT, PULL_BACK, SHOOT } from './rules.ts';

/** Each part of a tactic adds a state to these. */
export const COMBAT_STATES: Record<string, State> = {
  COMBAT: {
    parent: 'standing',
    enter: 'callContact',
    exit: 'cheerIfWon',
    rules: [
      ...LEAVE_FIGHT,
      { when: ['enemyInReach'], unless: ['severalGuns'], go: 'melee' },
      { when: ['stanceFlee'], unless: ['enemyInReach'], go: 'retreat' },
      { when: ['orderGoTo'], run: 'goWhereTold', urgent: true },
      { when: ['nearExit'], run: 'dashForExit', urgent: true },
      { when: ['fireAhead'], unless: ['carryingOut'], run: 'workAngles', urgent: true },
      { when: ['carryingOut'], unless: ['seeEnemy', 'underFire', 'matesEngaged'], run: 'makeForExit' },
      { when: ['lineBlocked'], unless: ['enemyInReach', 'stanceFlee', 'gunfight'], run: 'clearLine', urgent: true },
    ],
  },
  fight: {
    parent: 'COMBAT',
    rules: [
      { when: ['outOfAmmo'], run: 'charge' },
      { when: ['gunfight', 'seeEnemy'], run: 'workAngles', urgent: true },
      { when: ['gunfight', 'underFire'], run: 'workAngles', urgent: true },
      { when: ['gunfight'], run: 'workAngles' },
      { when: ['magazineEmpty', 'underFire'], unless: ['inCover', 'hasShield'], run: 'breakSight', urgent: true },
      { when: ['magazineEmpty'], run: 'reload' },
      { when: ['flanked'], run: 'leaveFlankedCover', urgent: true },
      { when: ['lowMagazine'], unless: ['seeEnemy', 'matesEngaged'], run: 'reload' },
      { when: ['enemyBeyondReach', 'underFire'], run: 'getOutOfSight', urgent: true },
      { when: ['enemyBehindGlass'], unless: ['enemyBeyondReach'], run: 'goRoundGlass', urgent: true },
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
      { when: ['underFire'], unless: ['seeEnemy'], run: 'getOutOfSight' },
      ...FIGHT_IN_THE_OPEN,
    ],
  },
  melee: {
    parent: 'COMBAT',
    rules: [
      { unless: ['enemyInReach'], go: 'fight' },
      { when: ['severalGuns'], go: 'fight' },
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
      { when: ['gunfight'], run: 'workAngles' },
      { unless: ['seeEnemy', 'underFire'], run: 'lieLow' },
      { unless: ['enemyClose'], run: 'breakSight' },
      { unless: ['enemyClose'], run: 'fallBack' },
      SHOOT,
      { run: 'lieLow' },
    ],
  },
};
