import {
  cast,
  definePlugin,
  goalOfSquad,
  mayUseTactic,
  memberPlaying,
  PULL_BACK,
  SHOOT,
  type Tactic,
} from '../../api/engine.ts';
import { canLure, isShortOfTime, isStillComing, isTrapSet, isTrapSprung, layTrap, tuning } from './trap.ts';

export { tuning } from './trap.ts';

const lure: Tactic = {
  about: 'The others cover a corner, and the scout shows itself or shouts, and falls back to the sniper',
  doing: "Luring the enemy into the sniper's sights",
  from: ['formation', 'firefight'],
  unless: ['sneaking'],
  applies: {
    about: 'the squad has heard the enemy, or the scout has seen it and has a corner to dodge behind',
    not: 'the squad has no scout and sniper who have found the enemy first, or cannot afford to wait',
    test: canLure,
  },
  parts: {
    bait: {
      about: 'it is the bait of a lure',
      rules: [],
      calm: {
        state: 'lurking',
        rules: [{ when: ['partBait'], run: 'drawThemOn' }],
      },
    },
    ambush: {
      about: 'it lies in wait in a lure',
      rules: [
        { when: ['gunfight'], run: 'workAngles' },
        ...PULL_BACK,
        SHOOT,
        { run: 'setUpAmbush' },
        { run: 'lieInWait' },
      ],
      calm: {
        state: 'lurking',
        rules: [{ run: 'setUpAmbush' }, { run: 'lieInWait' }, { run: 'stand' }],
      },
    },
  },
  conditions: {
    trapSet: { about: 'the sniper is in position', not: 'the sniper is not yet in position', test: isTrapSet },
    stillComing: { about: 'the enemy has just been heard', not: 'nothing has been heard lately', test: isStillComing },
    trapSprung: {
      about: 'the sniper has the enemy in its sights, the trap has been found, or the bait has been caught',
      not: 'the trap has not been sprung',
      test: isTrapSprung,
    },
  },
  actions: { layTrap, sendBait: (world, squad) => cast(world, memberPlaying(world, squad, 'bait'), 'bait', true) },
  rules: [{ when: ['trapSprung'], go: 'firefight' }],
  phases: {
    setUp: {
      enter: 'layTrap',
      rules: [
        { when: ['trapSet'], go: 'draw' },
        { after: 'tuning.lure.setUpTime', go: 'draw' },
      ],
    },
    draw: {
      enter: 'sendBait',
      rules: [
        { after: 'tuning.lure.drawTime', unless: ['stillComing'], go: 'formation' },
        { after: 'tuning.lure.longest', go: 'formation' },
      ],
    },
  },
};

export default definePlugin({
  name: 'lure',
  tuning,
  tactics: { lure },
  hooks: {
    // Once shots have been traded with several, nobody is lured. More than a pair of hunters do better with a crossfire.
    forbidsTactic: (world, squad, tactic) =>
      tactic === 'lure' &&
      (world.components.guns.count[squad] > 2 ||
        (world.components.squad.standing[squad] > 2 &&
          goalOfSquad(world, squad).hunts &&
          mayUseTactic(world, squad, 'crossfire')) ||
        isShortOfTime(world, squad)),
  },
  states: {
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
  },
  schedules: {
    awaitTrap: { tasks: ['crouch(1)'] },
    showSelf: { tasks: ['fireBurst', 'shout(Over here!)'] },
    leadIntoTrap: {
      tasks: ['say(They bit. Bringing them to you)', 'topUp', 'slipTo(partner)'],
      interrupts: ['enemyClose'],
      cooldown: 200,
    },
    drawThemOn: {
      tasks: ['shout(Come and get me!)', 'topUp', 'runTo(partner)', 'expect(entry)', 'cover(1)'],
      interrupts: ['enemyInRange'],
    },
    setUpAmbush: {
      tasks: ['topUp', 'expect(entry)', 'findCover(ambush)', 'runTo(cover)', 'peek'],
      interrupts: ['enemyInRange'],
      onFail: { noCover: 'takeVantage', tooSoon: 'takeVantage' },
      cooldown: 200,
    },
    takeVantage: { tasks: ['findSpot(vantage)', 'runTo(spot)', 'cover(2)'], interrupts: ['enemyInRange'] },
    lieInWait: { tasks: ['topUp', 'expect(entry)', 'cover(1)'], interrupts: ['enemyInRange'], retryAfter: 5 },
  },
});
