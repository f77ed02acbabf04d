import {
  cast,
  centimetresBetween,
  chooseUnvisited,
  count,
  definePlugin,
  findSpot,
  goalOfSquad,
  isSpare,
  memberOf,
  metres,
  NOBODY,
  type Spot,
  seconds,
  type TicksOf,
  type TuningOf,
  type World,
} from '../../api/engine.ts';

const tuning = {
  pairSearch: {
    warmFor: seconds(2, 'A search begins only this soon after the squad has lost the enemy.'),
    nearTheTrail: metres(30, 'Members this near to the last sighting join the search.'),
    radius: count(12, 'm', 2, 100, 'How far from the last sighting they search.'),
    longest: seconds(10, 'How long they search.'),
  },
};

declare module '../../api/engine.ts' {
  interface Tuning extends TuningOf<typeof tuning> {}
  interface Ticks extends TicksOf<typeof tuning> {}
}

/** A hunting squad has just run out of leads on an enemy that it did not see fall. */
function canSearch(world: World, squad: number): boolean {
  const { enemy, enemyKnownAt, standing, leader } = world.components.squad;
  const { warmFor } = world.ticks.pairSearch;
  const now = world.run.tick[0];
  if (enemy[squad] !== NOBODY || standing[squad] < 2 || now - enemyKnownAt[squad] > warmFor) return false;
  return goalOfSquad(world, squad).hunts && now - world.components.combat.wonAt[leader[squad]] > 2 * warmFor;
}

function pairUp(world: World, squad: number): void {
  const { position, part, squad: squads } = world.components;
  const within = world.tuning.pairSearch.nearTheTrail * 100;
  let lead = NOBODY;
  let searchers = 0;
  for (let i = 0; i < squads.size[squad]; i++) {
    const member = memberOf(world, squad, i);
    if (!isSpare(world, member) || centimetresBetween(position, member, squads.threat, squad) > within) continue;
    const leads = searchers++ % 2 === 0;
    if (leads) lead = member;
    part.partner[member] = leads ? NOBODY : lead;
    cast(world, member, leads ? 'searchLead' : 'searchWing', true);
  }
}

function readUnsearched(world: World, agent: number, out: Spot): boolean {
  const { errand, squad, role } = world.components;
  // A search that a door interrupted goes on to the same spot.
  if (errand.hasSpot[agent]) return !!out.read(errand.spot, agent);
  return chooseUnvisited(world, agent, squad.threat, role.squad[agent], world.tuning.pairSearch.radius, out);
}

export default definePlugin({
  name: 'pairSearch',
  tuning,
  tactics: {
    pairSearch: {
      about: 'Pairs search the ground near the last sighting that the team has seen least of',
      doing: 'Searching in pairs',
      from: ['formation'],
      unless: ['inContact'],
      priority: -1,
      applies: {
        about: 'the squad has just lost track of an enemy',
        not: 'the squad has no warm trail to search',
        test: canSearch,
      },
      parts: {
        searchWing: {
          about: 'it covers the leader of a searching pair',
          calm: { state: 'searching', rules: [{ when: ['partSearchWing'], run: 'coverPartner' }] },
        },
        searchLead: {
          about: 'it leads a searching pair',
          calm: { state: 'searching', rules: [{ run: 'search' }, { run: 'stand' }] },
        },
      },
      actions: { pairUp },
      enter: 'pairUp',
      say: 'Lost them. Search in pairs',
      rules: [
        { when: ['inContact'], go: 'firefight' },
        { after: 'tuning.pairSearch.longest', go: 'formation' },
      ],
    },
  },
  tasks: { 'findSpot(unsearched)': { make: () => findSpot(readUnsearched) } },
  schedules: {
    search: { tasks: ['topUp', 'findSpot(unsearched)', 'jogTo(spot)', 'leaveSpot', 'lookAround(0.8)'] },
    coverPartner: { tasks: ['topUp', 'jogTo(partner)', 'lookAround(0.6)'] },
  },
});
