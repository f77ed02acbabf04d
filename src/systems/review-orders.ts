import { Kind, NOBODY, OrderCode, Part, StationCode } from '../components/codes.ts';
import type { World } from '../components/world.ts';
import { toTicks } from '../core/units.ts';
import { seesTarget } from '../mechanics/beliefs.ts';
import { endOrder, giveOrder } from '../mechanics/orders.ts';
import { callOut } from '../mechanics/report.ts';
import { isAvailable, isStanding, memberOf } from '../mechanics/squads.ts';

const JUST_NOW = toTicks(1);

function isInDanger(world: World, agent: number): boolean {
  if (world.run.tick[0] - world.senses.shotAtTick[agent] < JUST_NOW) return true;
  return seesTarget(world, agent) && !world.beliefs.unaware[world.combat.slot[agent]];
}

function findDriller(world: World, squad: number): number {
  for (let i = 0; i < world.squad.size[squad]; i++) {
    const member = memberOf(world, squad, i);
    if (world.entity.kind[world.intent.use[member]] === Kind.vault) return member;
  }
  return NOBODY;
}

/** Ends orders that have lapsed, and gives those that the leader's own brain calls for. */
export function reviewOrders(world: World, squad: number): void {
  if (!world.squad.tactical[squad]) return;
  const { order } = world;
  const leader = world.squad.leader[squad];
  const fighting = !world.squad.sneaking[squad] && world.run.tick[0] - world.squad.contactAt[squad] < 4 * JUST_NOW;
  const ward = fighting ? NOBODY : findDriller(world, squad);
  for (let i = 0; i < world.squad.size[squad]; i++) {
    const member = memberOf(world, squad, i);
    const kind = order.kind[member];
    const own = !order.fromOutside[member];
    if (kind === OrderCode.hold && isInDanger(world, member)) endOrder(world, member);
    else if (
      kind === OrderCode.guard &&
      (own ? order.target[member] !== ward : !isStanding(world, order.target[member]))
    )
      endOrder(world, member);
    else if (kind === OrderCode.follow && own && (!world.role.external[leader] || world.duty.job[member] !== NOBODY))
      endOrder(world, member);
    if (
      kind !== OrderCode.free ||
      !isAvailable(world, member) ||
      world.duty.job[member] !== NOBODY ||
      world.duty.part[member] !== Part.none
    )
      continue;
    // A squad whose leader is moved from outside goes where the leader goes.
    if (world.role.external[leader] && !world.squad.posted[squad])
      giveOrder(world, member, OrderCode.follow, NOBODY, false);
    else if (ward !== NOBODY && world.role.station[member] === StationCode.front) {
      giveOrder(world, member, OrderCode.guard, ward, false);
      callOut(world, leader, 'Shield on the drill until it is through');
    }
  }
}
