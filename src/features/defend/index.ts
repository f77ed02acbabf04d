import {
  Arrival,
  type ComponentTable,
  definePlugin,
  entitiesWith,
  type Goal,
  headFor,
  lastVisit,
  MOST_TEAMS,
  NOBODY,
  nearestSite,
  type ResourcesOf,
  Spot,
  type StoresOf,
  seconds,
  type TicksOf,
  type TuningOf,
  type World,
} from '../../api/engine.ts';
import { hunting } from '../eliminate/index.ts';
import { canCutOff, holdExit, reportThefts } from './cut-off.ts';

const tuning = {
  defend: {
    checkEvery: seconds(30, 'Defenders on the move look in on each vault at least this often.'),
    cutOffFor: seconds(60, 'How long after the last news of a theft defenders on the move hold the way out.'),
  },
};
const components = {
  robbed: { about: 'A vault that has been seen open. Each bit is a team that knows.', fields: { knownTo: 'int' } },
} as const satisfies ComponentTable;
/** For each team: where a theft was last seen, and until when that is news. */
const resources = { theft: { until: ['int', MOST_TEAMS], place: ['place', MOST_TEAMS] } } as const;

declare module '../../api/engine.ts' {
  interface Components extends StoresOf<typeof components> {}
  interface Resources extends ResourcesOf<typeof resources> {}
  interface Tuning extends TuningOf<typeof tuning> {}
  interface Ticks extends TicksOf<typeof tuning> {}
}

const spot = new Spot();

function isUnchecked(world: World, site: number, squad: number): boolean {
  const { position, squad: squads } = world.components;
  const visitedAt = lastVisit(world, squads.leader[squad], spot.read(position, site));
  return (
    site !== squads.site[squad] && (visitedAt === 0 || world.run.tick[0] - visitedAt >= world.ticks.defend.checkEvery)
  );
}

function checkOnGuarded(world: World, squad: number): boolean {
  const site = nearestSite(world, squad, entitiesWith(world.components.guarded), isUnchecked);
  if (site !== NOBODY) headFor(world, squad, site, Arrival.never);
  return site !== NOBODY;
}

const hunt = hunting('to defend', checkOnGuarded);
const { conditions, actions, states } = hunt.plan as NonNullable<Goal['plan']>;

/** Robbers with loot must come to the way out, so it is better to wait there than to chase them. */
const plan: Goal['plan'] = {
  conditions: {
    ...conditions,
    canCutOff: {
      about:
        'it is not in a fight, and an open vault or a bag seen in the last {defend.cutOffFor} says that robbers are leaving',
      not: 'it has no news that robbers are leaving, or is in a fight',
      test: canCutOff,
    },
  },
  actions: { ...actions, holdExit, leaveExit: (world, squad) => headFor(world, squad, NOBODY, Arrival.never) },
  states: {
    ...states,
    hunt: { ...states.hunt, rules: [{ when: ['canCutOff'], go: 'cutOff' }, ...(states.hunt.rules ?? [])] },
    cutOff: {
      run: 'holdExit',
      exit: 'leaveExit',
      doing: () => 'Cutting off the way out',
      rules: [{ unless: ['canCutOff'], go: 'hunt' }],
    },
  },
};

export default definePlugin({
  name: 'defend',
  tuning,
  components,
  resources,
  systems: { reportThefts: { phase: 'review', query: ['vault'], run: reportThefts } },
  goals: { defend: { ...hunt, plan, keepsPosts: true } },
});
