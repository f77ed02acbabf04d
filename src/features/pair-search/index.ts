import {
  ANY_DISTANCE,
  type ComponentTable,
  cast,
  centimetresBetween,
  chooseLookout,
  definePlugin,
  findSpot,
  goalOfSquad,
  isHeldUp,
  isSearchedSince,
  isSpare,
  lookInto,
  lookOverGround,
  markSearched,
  memberOf,
  metres,
  moveTo,
  NOBODY,
  Pace,
  PLACES,
  readLookout,
  Spot,
  StationCode,
  type StoresOf,
  seconds,
  type TaskSteps,
  type TicksOf,
  type TuningOf,
  type World,
} from '../../api/engine.ts';

const components = {
  combing: { of: 'agent', all: true, fields: { lookout: 'int' } },
  pairedUp: { of: 'squad', all: true, fields: { until: 'int' } },
} as const satisfies ComponentTable;

const tuning = {
  pairSearch: {
    warmFor: seconds(2, 'A trail is warm for this long after the squad has lost the enemy.'),
    nearTheTrail: metres(30, 'Members this near to the last sighting search a warm trail.'),
    longest: seconds(10, 'How long they search it.'),
    quietFor: seconds(
      24,
      'A hunting squad of four that has seen and heard nobody for this long splits up to search the level.',
    ),
  },
};

declare module '../../api/engine.ts' {
  interface Components extends StoresOf<typeof components> {}
  interface Tuning extends TuningOf<typeof tuning> {}
  interface Ticks extends TicksOf<typeof tuning> {}
}

const LOOKS_EVERY = 8;

const start = new Spot();
const spot = new Spot();

/** The squad has just run out of leads on an enemy that it did not see fall. */
function isTrailWarm(world: World, squad: number): boolean {
  const { enemyKnownAt, leader } = world.components.squad;
  const { warmFor } = world.ticks.pairSearch;
  const now = world.run.tick[0];
  return now - enemyKnownAt[squad] <= warmFor && now - world.components.combat.wonAt[leader[squad]] > 2 * warmFor;
}

function hasFoundNothing(world: World, squad: number): boolean {
  const { enemyKnownAt, standing, approaching } = world.components.squad;
  if (standing[squad] < 4 || approaching[squad] || goalOfSquad(world, squad).keepsPosts) return false;
  let lastSign = Math.max(0, enemyKnownAt[squad]);
  for (let i = 0; i < world.components.squad.size[squad]; i++) {
    lastSign = Math.max(lastSign, world.components.senses.heardAt[memberOf(world, squad, i)]);
  }
  return world.run.tick[0] - lastSign > world.ticks.pairSearch.quietFor;
}

function canSearch(world: World, squad: number): boolean {
  const { enemy, standing } = world.components.squad;
  if (enemy[squad] !== NOBODY || standing[squad] < 2 || !goalOfSquad(world, squad).hunts) return false;
  // A place that an enemy is known to hold needs no search.
  if (world.components.guns.count[squad] > 0 && world.components.squad.posted[squad] === 0) return false;
  return isTrailWarm(world, squad) || hasFoundNothing(world, squad);
}

/** Taken two at a time, lead first: a shield opens doors for a medic, and a scout for a sniper. */
const PAIRING = [StationCode.front, StationCode.rear, StationCode.middle, StationCode.point, StationCode.overwatch];

function pairUp(world: World, squad: number): void {
  const { position, part, role, squad: squads, pairedUp, combing } = world.components;
  const warm = isTrailWarm(world, squad);
  const within = warm ? world.tuning.pairSearch.nearTheTrail * 100 : ANY_DISTANCE;
  pairedUp.until[squad] = warm ? world.run.tick[0] + world.ticks.pairSearch.longest : 0;
  let lead = NOBODY;
  let searchers = 0;
  for (const station of PAIRING) {
    for (let i = 0; i < squads.size[squad]; i++) {
      const member = memberOf(world, squad, i);
      if (role.station[member] !== station) continue;
      if (!isSpare(world, member) || centimetresBetween(position, member, squads.threat, squad) > within) continue;
      const leads = searchers++ % 2 === 0;
      if (leads) lead = member;
      part.partner[member] = leads ? NOBODY : lead;
      combing.lookout[member] = -1;
      cast(world, member, leads ? 'searchLead' : 'searchWing', true);
    }
  }
}

/** Sets `spot` to where the nearest other pair is going. */
function readOtherPair(world: World, agent: number): Spot | null {
  const { errand, role, position, squad: squads } = world.components;
  let other = NOBODY;
  let nearest = ANY_DISTANCE;
  for (let i = 0; i < squads.size[role.squad[agent]]; i++) {
    const mate = memberOf(world, role.squad[agent], i);
    if (mate === agent || !errand.hasSpot[mate]) continue;
    const distance = centimetresBetween(position, agent, errand.spot, mate);
    if (distance >= nearest) continue;
    other = mate;
    nearest = distance;
  }
  return other === NOBODY ? null : spot.read(errand.spot, other);
}

function readUnsearched(world: World, agent: number, out: Spot): boolean {
  const { errand, squad, role, position, pairedUp, combing } = world.components;
  // A search that a door interrupted goes on to the same spot.
  if (errand.hasSpot[agent]) return !!out.read(errand.spot, agent);
  if (pairedUp.until[role.squad[agent]] > 0) start.read(squad.threat, role.squad[agent]);
  else start.read(position, agent);
  lookOverGround(world, agent);
  const lookout = chooseLookout(world, agent, start, readOtherPair(world, agent));
  combing.lookout[agent] = lookout;
  return lookout >= 0 && !!readLookout(world, lookout, out);
}

/** Jogs toward the lookout that it has picked, until that has been seen. */
function comb(): TaskSteps {
  const { start: setOff, run: goOn } = moveTo(PLACES.spot, { pace: Pace.jog });
  return {
    start: setOff,
    run(world, agent) {
      const { combing, route } = world.components;
      const lookout = combing.lookout[agent];
      const status = goOn?.(world, agent) ?? 'done';
      if (lookout < 0 || isHeldUp(status)) return status;
      if (status !== 'running') markSearched(world, agent, lookout);
      else if (world.run.tick[0] % LOOKS_EVERY === 0) {
        lookOverGround(world, agent);
        lookInto(world, agent, lookout);
      }
      return status !== 'running' || isSearchedSince(world, agent, lookout, route.plannedAt[agent]) ? 'done' : status;
    },
  };
}

export default definePlugin({
  name: 'pairSearch',
  components,
  tuning,
  tactics: {
    pairSearch: {
      about: 'Pairs search different rooms: those near a trail that is warm, or else all that the team has not seen',
      doing: 'Searching in pairs',
      from: ['formation'],
      unless: ['inContact', 'any:suspicious'],
      priority: -1,
      applies: {
        about: 'the squad has just lost track of an enemy, or has found none for {pairSearch.quietFor}',
        not: 'the squad has no warm trail, and has not been hunting in vain',
        test: canSearch,
      },
      parts: {
        searchWing: {
          about: 'it covers the leader of a searching pair',
          calm: { state: 'searching', rules: [{ when: ['partSearchWing'], run: 'coverPartner' }] },
        },
        searchLead: {
          about: 'it leads a searching pair',
          calm: {
            state: 'searching',
            rules: [{ run: 'search' }, { run: 'stand' }],
          },
        },
      },
      conditions: {
        trailCold: {
          about: 'a warm trail has been searched for {pairSearch.longest}',
          not: 'the search goes on',
          test: ({ components: { pairedUp }, run }, squad) =>
            pairedUp.until[squad] > 0 && run.tick[0] >= pairedUp.until[squad],
        },
      },
      actions: { pairUp },
      enter: 'pairUp',
      say: 'No sign of them. Search in pairs',
      rules: [
        { when: ['inContact'], go: 'firefight' },
        { when: ['knowsEnemy'], go: 'formation' },
        { when: ['any:suspicious'], go: 'formation' },
        { when: ['trailCold'], go: 'formation' },
      ],
    },
  },
  tasks: {
    'findSpot(unsearched)': { make: () => findSpot(readUnsearched) },
    comb: { about: 'Jogs toward the unsearched place that it has picked, until that has been seen', make: comb },
  },
  schedules: {
    search: { tasks: ['topUp', 'findSpot(unsearched)', 'comb', 'leaveSpot'] },
    coverPartner: { tasks: ['topUp', 'runTo(partner)', 'wait(0.3)'] },
  },
});
