import { GoalCode, Kind, NOBODY, OrderCode, Stay } from '../components/codes.ts';
import { statePath } from '../hfsm/index.ts';
import { isStanding, memberOf } from '../mechanics/squads.ts';
import type { World } from './world.ts';

const TACTICS: Record<string, string> = {
  stalk: 'Holding while one silences a guard',
  lure: "Luring the enemy into the sniper's sights",
  flank: 'Pinning the enemy while one goes round',
  breakContact: 'Breaking contact, by turns',
  pairSearch: 'Searching in pairs',
};

function nameVault({ scene: { vaults }, entity }: World, vault: number): string {
  return vaults.length > 1 ? `the vault “${vaults[entity.index[vault]].id}”` : 'the vault';
}

/** While all who think for themselves are held up by a command, the squad's own goal says nothing. */
function describeOrder({ order, role }: World, members: number[]): string | null {
  const hearers = members.filter((member) => !role.external[member]);
  const areAll = (kind: number): boolean =>
    hearers.length > 0 && hearers.every((member) => order.fromOutside[member] && order.kind[member] === kind);
  if (areAll(OrderCode.hold)) return 'Holding, as ordered';
  if (!areAll(OrderCode.goTo)) return null;
  return hearers.every((member) => order.stay[member] === Stay.arrived)
    ? 'Staying put, as ordered'
    : 'Moving, as ordered';
}

function describeWork(world: World, members: number[]): string | null {
  for (const member of members) {
    const entity = world.intent.use[member];
    if (entity === NOBODY) continue;
    const kind = world.entity.kind[entity];
    if (kind === Kind.vault) return `Cracking ${nameVault(world, entity)}`;
    if (kind === Kind.bag) return 'Grabbing the loot';
    if (kind === Kind.alarmPanel) return 'Raising the alarm';
    if (kind === Kind.agent) return 'Patching up';
    if (world.duty.lock[member] !== NOBODY) return 'Picking a lock';
  }
  return null;
}

function describe(world: World, squad: number, tactic: string): string {
  const members = Array.from({ length: world.squad.size[squad] }, (_, i) => memberOf(world, squad, i)).filter(
    (member) => isStanding(world, member),
  );
  const order = describeOrder(world, members);
  if (order) return order;
  if (tactic in TACTICS) return TACTICS[tactic];
  if (members.some((member) => statePath(world.machines[member], world.minds, member)[0] === 'COMBAT'))
    return 'In a firefight';
  const work = describeWork(world, members);
  if (work) return work;
  if (world.squad.posted[squad])
    return members.some((member) => world.senses.evidence[member]) ? 'On the alert' : 'Keeping watch';
  const goal = world.team.goal[world.squad.team[squad]];
  const site = world.squad.site[squad];
  if (world.entity.kind[site] === Kind.exit)
    return goal === GoalCode.heist ? 'Carrying the loot out' : 'Making for the exit';
  if (goal === GoalCode.escape) return 'Making for the exit';
  if (goal !== GoalCode.heist)
    return world.squad.enemy[squad] === NOBODY ? 'Sweeping for the enemy' : 'Closing on the enemy';
  if (site === NOBODY) return 'Moving in';
  return world.entity.kind[site] === Kind.bag ? 'Going for the loot' : `Heading for ${nameVault(world, site)}`;
}

/** What the team's first squad with anyone standing is doing, in a few words and as its machine's state. */
export function narrate(world: World, team: number): { doing: string; tactic: readonly string[] } {
  const { size, team: teams } = world.squad;
  const active = (count: number, squad: number): boolean =>
    teams[squad] === team && Array.from({ length: count }).some((_, i) => isStanding(world, memberOf(world, squad, i)));
  const squad = size.findIndex(active);
  if (squad < 0) {
    return {
      doing:
        world.team.escaped[team] > 0
          ? 'Away'
          : world.team.standing[team] > 0
            ? 'Help is on its way'
            : 'Nobody standing',
      tactic: [],
    };
  }
  const tactic = statePath(world.squadMachine, world.squadMinds, squad);
  return { doing: describe(world, squad, tactic[0] ?? ''), tactic };
}
