import {
  Arrival,
  costOfSite,
  definePlugin,
  type Goal,
  headFor,
  isStanding,
  isWithinView,
  memberOf,
  metres,
  NOBODY,
  OUT_OF_REACH,
  onNews,
  type TuningOf,
  type World,
} from '../../api/engine.ts';
import { headForExit } from '../exit/index.ts';
import { nameVault } from '../vault/index.ts';
import { assignHeistJobs } from './jobs.ts';
import { bagsWanted, countCarriers, isLoot, nextLoot } from './loot.ts';

const tuning = {
  heist: { dash: metres(10, 'A carrier who can see the exit this near runs for it, whoever is firing.') },
};

declare module '../../api/engine.ts' {
  interface Tuning extends TuningOf<typeof tuning> {}
}

const siteOfSquad = (world: World, squad: number): number => world.components.squad.site[squad];

function isAnyoneThere(world: World, squad: number): boolean {
  const { advance, squad: squads } = world.components;
  for (let i = 0; i < squads.size[squad]; i++) {
    const member = memberOf(world, squad, i);
    if (advance.atObjective[member] && isStanding(world, member)) return true;
  }
  return false;
}

function headingForVault(world: World, squad: number): string {
  const site = siteOfSquad(world, squad);
  if (site === NOBODY) return 'Finding nothing left to take';
  const { drill } = world.components;
  if (drill.has[site]) return drill.jammed[site] ? 'The drill has jammed' : 'Guarding the drill';
  return `Heading for ${nameVault(world, site)}`;
}

const plan: Goal['plan'] = {
  conditions: {
    laden: {
      about: 'it has all the bags that it needs, or all that it can carry',
      not: 'it needs more bags, and has a hand free',
      test: (world, squad) =>
        bagsWanted(world, squad) <= 0 || countCarriers(world, squad) === world.components.squad.standing[squad],
    },
    hasBags: {
      about: 'a member carries a bag',
      not: 'nobody carries a bag',
      test: (world, squad) => countCarriers(world, squad) > 0,
    },
    lootInReach: {
      about: 'a vault or a bag is left that it can get to',
      not: 'no vault or bag is left that it can get to',
      test(world, squad) {
        const next = nextLoot(world, squad);
        return next !== NOBODY && (next === siteOfSquad(world, squad) || costOfSite(world, squad, next) < OUT_OF_REACH);
      },
    },
    bagIsNext: {
      about: 'the nearest loot is a loose bag',
      not: 'the nearest loot is not a loose bag',
      test: (world, squad) => world.components.bag.has[nextLoot(world, squad)] === 1,
    },
    atVault: {
      about: 'a member has reached the vault',
      not: 'nobody is at a shut vault',
      test: (world, squad) => isLoot(world, siteOfSquad(world, squad)) && isAnyoneThere(world, squad),
    },
  },
  actions: {
    headForLoot: (world, squad) => headFor(world, squad, nextLoot(world, squad), Arrival.around),
    headForExit,
  },
  states: {
    rob: {
      run: 'headForLoot',
      rules: [
        { when: ['laden'], go: 'leave' },
        { when: ['hasBags'], unless: ['lootInReach'], go: 'leave' },
        { when: ['bagIsNext'], go: 'carry' },
      ],
    },
    reachVault: { parent: 'rob', doing: headingForVault, rules: [{ when: ['atVault'], go: 'drill' }] },
    drill: { parent: 'rob', doing: headingForVault, rules: [{ unless: ['atVault'], go: 'reachVault' }] },
    carry: { parent: 'rob', doing: () => 'Going for the loot', rules: [{ unless: ['bagIsNext'], go: 'reachVault' }] },
    // Once on its way out, a squad delivers what it has before it goes back for more.
    leave: {
      run: 'headForExit',
      doing: () => 'Carrying the loot out',
      rules: [{ unless: ['laden', 'hasBags'], go: 'rob' }],
    },
  },
};

export default definePlugin({
  name: 'heist',
  tuning,
  teamFields: {
    bags: {
      about: 'Bags that a heist must get out: all of them unless given.',
      unit: 'bags',
      range: [1, 1000],
      whole: true,
      optional: true,
    },
  },
  prepare({ vaults, teams }, refuse) {
    const stock = vaults.reduce((sum, { bags }) => sum + bags, 0);
    for (const team of teams) {
      const path = ['teams', team.name];
      if (team.goal === 'heist' && stock === 0)
        refuse([...path, 'goal'], '"heist" needs one of "vaults" with a bag in it.');
      if (team.bags > stock) refuse([...path, 'bags'], `${team.bags} is more than the ${stock} that the vaults hold.`);
      if (team.goal === 'heist') team.bags ??= stock;
    }
  },
  goals: {
    heist: {
      about: 'a heist',
      reaches: ['vaults', 'exits'],
      intrudes: true,
      sneaks: true,
      plan,
      endings: ['looted'],
      hasWon: (world, team) => (world.resources.loot.secured[team] >= world.scene.teams[team].bags ? 'looted' : null),
    },
  },
  conditions: onNews({
    carryingOut: {
      about: 'it has a bag, and its squad is on its way out',
      not: 'it has no bag to get out yet',
      needs: 'carrying',
      test: ({ components: { exit, squad, role } }, agent) => exit.has[squad.site[role.squad[agent]]] === 1,
    },
    nearExit: {
      about: 'the exit is within {heist.dash}',
      not: 'the exit is further than {heist.dash}',
      given: 'carryingOut',
      test: (world, agent) =>
        isWithinView(
          world,
          world.components.position,
          agent,
          world.components.squad.objective,
          world.components.role.squad[agent],
          world.tuning.heist.dash,
        ),
    },
  }),
  schedules: {
    makeForExit: { tasks: ['topUp', 'slipTo(objective)'], interrupts: ['seeEnemy', 'underFire', '!carryingOut'] },
    dashForExit: { tasks: ['say(Going for the van)', 'runTo(objective)'], interrupts: ['!carryingOut'] },
  },
  systems: { assignHeistJobs: { phase: 'assign', query: ['active'], each: assignHeistJobs } },
});
