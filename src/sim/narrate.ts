import { membersOf } from '../api/kit/squads.ts';
import { OrderCode, Stay } from '../components/codes.ts';
import { entitiesWith } from '../components/membership.ts';
import type { Frame } from '../core/views.ts';
import { statePath } from '../hfsm/index.ts';
import { goalOfSquad } from '../mechanics/goals.ts';
import { useOf } from '../mechanics/sites.ts';
import type { World } from './world.ts';

/** While all who think for themselves are held up by a command, the squad's own goal says nothing. */
function describeOrder(world: World, members: number[]): string | null {
  const { order, role } = world.components;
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
    const entity = world.components.intent.use[member];
    const doing = useOf(world, member, entity)?.doing(world, member, entity);
    if (doing) return doing;
  }
  return null;
}

function describePlan(world: World, squad: number, members: number[]): string {
  const { squad: squads, senses } = world.components;
  if (squads.posted[squad]) return members.some((member) => senses.evidence[member]) ? 'On the alert' : 'Keeping watch';
  if (squads.diverted[squad]) {
    const site = squads.site[squad];
    return `Going first for the ${world.game.kinds[world.components.thing.kind[site]].noun} “${world.things[site]?.id}”`;
  }
  const { plan, states } = goalOfSquad(world, squad);
  const path = statePath(plan, world.planMinds, squad);
  const told = path.map((name) => states[name].doing).findLast(Boolean);
  return told?.(world, squad) ?? path.at(-1) ?? 'Moving in';
}

function describe(world: World, squad: number): string {
  const members = membersOf(world, squad);
  const isFighting = (member: number): boolean =>
    statePath(world.machines[member], world.minds, member)[0] === 'COMBAT';
  return (
    describeOrder(world, members) ??
    world.game.tactics[world.components.tactical.tactic[squad] - 1]?.doing ??
    (members.some(isFighting) ? 'In a firefight' : null) ??
    describeWork(world, members) ??
    describePlan(world, squad, members)
  );
}

/** All of its agents are in waves that nothing has set off. */
function isInReserve({ components: { role } }: World, team: number): boolean {
  const own = entitiesWith(role).filter((agent) => role.team[agent] === team);
  return own.length > 0 && own.every((agent) => role.wave[agent] >= 0);
}

/** What the team's first squad with anyone standing is doing, in a few words and as its machines' states. */
export function narrate(world: World, team: number): Pick<Frame['teams'][number], 'doing' | 'tactic' | 'plan'> {
  const { squad: squads } = world.components;
  const squad = entitiesWith(squads).find((each) => squads.team[each] === team && membersOf(world, each).length > 0);
  if (squad === undefined) {
    const coming =
      world.team.standing[team] > 0
        ? 'Help is on its way'
        : isInReserve(world, team)
          ? 'Not yet called'
          : 'Nobody standing';
    return { doing: world.team.escaped[team] > 0 ? 'Away' : coming, tactic: [], plan: [] };
  }
  return {
    doing: describe(world, squad),
    tactic: statePath(world.game.squadMachine, world.squadMinds, squad),
    plan: statePath(goalOfSquad(world, squad).plan, world.planMinds, squad),
  };
}
