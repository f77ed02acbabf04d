import {
  definePlugin,
  goalOfSquad,
  instantly,
  isStanding,
  isWithin,
  memberOf,
  NO_PART,
  NOBODY,
  SQUAD_REVIEW_EVERY,
  startReload,
  type World,
} from '../../api/engine.ts';
import { countDugIn, isWayHeld, stackUp, tuning } from './openings.ts';

export { tuning } from './openings.ts';

/** Metres from its place within which a member counts as stacked. */
const STACKED = 1.2;
/** The way is dear to test, so that is done in one review of this many. */
const ASKED_EVERY = 3;

function canEnter(world: World, squad: number): boolean {
  const { squad: squads } = world.components;
  const goal = goalOfSquad(world, squad);
  const now = world.run.tick[0];
  if (squads.standing[squad] < 2 || !squads.hasObjective[squad] || goal.flees || goal.keepsPosts) return false;
  if (countDugIn(world, squad) === 0 || ((now / SQUAD_REVIEW_EVERY) | 0) % ASKED_EVERY !== 0) return false;
  return now - squads.engagedAt[squad] > world.ticks.gunfight.lull && isWayHeld(world, squad);
}

/** Everyone is in place, with a full magazine and no wound being dressed. */
function isStacked(world: World, squad: number): boolean {
  const { position, errand, ammo, duty, part, squad: squads } = world.components;
  for (let i = 0; i < squads.size[squad]; i++) {
    const member = memberOf(world, squad, i);
    if (!isStanding(world, member) || part.code[member] === NO_PART || !errand.hasSpot[member]) continue;
    const treats = duty.patient[member] !== NOBODY && !world.components.medkits.patientExposed[member];
    if (treats || ammo.reloadEndsAt[member] !== 0) return false;
    if (!isWithin(position, member, errand.spot, member, STACKED)) return false;
  }
  return true;
}

const RULES = [
  { when: ['squadSaysGo'], run: 'workAngles', urgent: true },
  { when: ['seeEnemy'], run: 'workAngles', urgent: true },
  { unless: ['fireAhead'], run: 'stackUp' },
  { run: 'stand' },
];

export default definePlugin({
  name: 'entry',
  tuning,
  tactics: {
    entry: {
      about:
        'The squad stacks up out of sight of a place that the enemy holds, at two openings if it can, and goes in together',
      doing: 'Stacking up to go in together',
      from: ['formation', 'firefight'],
      unless: ['any:underFire'],
      priority: 1,
      applies: {
        about: 'its way comes under the guns of an enemy that has dug in, and nobody is trading fire',
        not: 'no enemy that has dug in holds its way',
        test: canEnter,
      },
      parts: {
        firstDoor: {
          about: 'it goes in by the nearest opening',
          take: {},
          takesNoJobs: true,
          rules: RULES,
          calm: { state: 'entering', rules: RULES },
        },
        secondDoor: {
          about: 'it goes in by a second opening',
          takesNoJobs: true,
          rules: RULES,
          calm: { state: 'entering' },
        },
      },
      conditions: {
        stacked: { about: 'everyone is in the stack, and ready', not: 'the stack is not ready', test: isStacked },
        wayClear: {
          about: 'no enemy is taken to be dug in any more',
          not: 'an enemy is taken to be dug in',
          test: (world, squad) => countDugIn(world, squad) === 0,
        },
      },
      actions: { stackUp },
      rules: [{ when: ['wayClear'], go: 'formation' }],
      phases: {
        stack: {
          enter: 'stackUp',
          say: 'They are holding it. Stack up',
          rules: [
            { when: ['any:underFire'], go: 'firefight' },
            { when: ['enemyComing'], go: 'formation' },
            { when: ['stacked'], after: 0.4, go: 'goIn' },
            { after: 'tuning.entry.stackTime', go: 'goIn' },
          ],
        },
        goIn: {
          moving: ['firstDoor', 'secondDoor'],
          say: 'Go, go, go!',
          rules: [
            { when: ['any:seeEnemy'], go: 'surge' },
            { after: 'tuning.entry.goTime', go: 'formation' },
          ],
        },
        surge: { rules: [{ after: 'tuning.entry.surge', go: 'firefight' }] },
      },
    },
  },
  tasks: {
    fillUp: {
      about: 'Starts a reload unless its magazine is full',
      make: () =>
        instantly((world, agent) => {
          const { ammo } = world.components;
          if (ammo.loaded[agent] < ammo.magazine[agent]) startReload(world, agent);
        }),
    },
  },
  schedules: {
    stackUp: { tasks: ['fillUp', 'slipTo(spot)', 'crouch(0.6)'], interrupts: ['squadSaysGo'] },
  },
});
