import { Commanded, NOBODY, OrderCode, StationCode, Stay } from '../components/codes.ts';
import { isSignalled, signal } from '../components/signals.ts';
import type { World } from '../components/world.ts';
import { seesTarget } from '../mechanics/beliefs.ts';
import { goalOfAgent } from '../mechanics/goals.ts';
import { endOrder, giveOrder } from '../mechanics/orders.ts';
import { centimetresBetween } from '../mechanics/places.ts';
import { callOut } from '../mechanics/report.ts';
import { useOf } from '../mechanics/sites.ts';
import { isStanding, memberOf } from '../mechanics/squads.ts';
import { canGetTo } from '../mechanics/ways.ts';
import { isUnemployed } from './jobs.ts';
import { isSquadInContact } from './review.ts';

/** Centimetres from where it is to stay. */
const LEFT_PLACE = 500;

function isInDanger(world: World, agent: number): boolean {
  if (world.run.tick[0] - world.components.senses.shotAtTick[agent] < world.ticks.threat.underFire) return true;
  return seesTarget(world, agent) && !world.components.beliefs.unaware[world.components.combat.slot[agent]];
}

/** What the leader says in sending a guard to the agent; null unless it is at work that calls for one. */
function escortFor(world: World, agent: number): string | null {
  return useOf(world, agent, world.components.intent.use[agent])?.escort ?? null;
}

function findWard(world: World, squad: number): number {
  for (let i = 0; i < world.components.squad.size[squad]; i++) {
    if (escortFor(world, memberOf(world, squad, i)) !== null) return memberOf(world, squad, i);
  }
  return NOBODY;
}

function isFarFromLeader(world: World, agent: number, distance: number): boolean {
  return (
    centimetresBetween(
      world.components.position,
      agent,
      world.components.position,
      world.components.squad.leader[world.components.role.squad[agent]],
    ) > distance
  );
}

/** Someone who has only to leave, or has a load to carry, is better off making its own way. */
function isStraggling(world: World, agent: number, leader: number): boolean {
  if (goalOfAgent(world, agent).flees || !isFarFromLeader(world, agent, world.tuning.orders.strayed * 100))
    return false;
  return world.components.body.paceLeft[agent] === 1 && canGetTo(world, agent, world.components.position, leader);
}

/** An order from outside stands until it is done or cannot be. The leader's own also lapse with their reason. */
function hasLapsed(world: World, agent: number, ward: number, fighting: boolean): boolean {
  const { order } = world.components;
  const own = !order.fromOutside[agent];
  switch (order.kind[agent]) {
    case OrderCode.hold:
      return isInDanger(world, agent);
    case OrderCode.guard:
      return own ? order.target[agent] !== ward : !isStanding(world, order.target[agent]);
    case OrderCode.goTo:
      // It tries once before giving up, so that its task fails and says why.
      if (isSignalled(world, agent, 'newOrder')) return false;
      return (own && fighting) || !canGetTo(world, agent, order.place, agent);
    case OrderCode.follow: {
      const led = world.components.role.external[world.components.squad.leader[world.components.role.squad[agent]]];
      return (
        own &&
        (world.components.duty.job[agent] !== NOBODY ||
          (!led && (fighting || !isFarFromLeader(world, agent, world.tuning.orders.rejoined * 100))))
      );
    }
    default:
      return false;
  }
}

/** A team's hold ends for the whole squad, or whoever met the danger would go on alone. */
function lapse(world: World, agent: number): void {
  const { kind, fromOutside } = world.components.order;
  const squad = world.components.role.squad[agent];
  const shared = kind[agent] === OrderCode.hold && fromOutside[agent] === Commanded.team;
  endOrder(world, agent);
  for (let i = 0; shared && i < world.components.squad.size[squad]; i++) {
    const mate = memberOf(world, squad, i);
    if (kind[mate] === OrderCode.hold && fromOutside[mate] === Commanded.team) endOrder(world, mate);
  }
}

/** Whoever has left the place where it is to stay, as a medic does for a patient, goes back. */
function recall(world: World, agent: number): void {
  const { order, position } = world.components;
  if (order.stay[agent] !== Stay.arrived || centimetresBetween(position, agent, order.place, agent) <= LEFT_PLACE)
    return;
  order.stay[agent] = Stay.going;
  signal(world, agent, 'newOrder');
}

/** Ends orders that have lapsed, and gives those that the leader's own brain calls for. */
export function reviewOrders(world: World, squad: number): void {
  const { sneaking, posted } = world.components.squad;
  const leader = world.components.squad.leader[squad];
  const fighting = !sneaking[squad] && isSquadInContact(world, squad);
  const ward = fighting ? NOBODY : findWard(world, squad);
  const calm = !fighting && world.components.squad.enemy[squad] === NOBODY;
  for (let i = 0; i < world.components.squad.size[squad]; i++) {
    const member = memberOf(world, squad, i);
    if (hasLapsed(world, member, ward, fighting)) lapse(world, member);
    recall(world, member);
    if (posted[squad] || !isUnemployed(world, member)) continue;
    // A squad whose leader is moved from outside goes where the leader goes.
    if (world.components.role.external[leader]) giveOrder(world, member, OrderCode.follow, NOBODY, false);
    else if (ward !== NOBODY && world.components.role.station[member] === StationCode.front) {
      giveOrder(world, member, OrderCode.guard, ward, false);
      callOut(world, leader, escortFor(world, ward) as string);
    } else if (calm && isStraggling(world, member, leader)) {
      giveOrder(world, member, OrderCode.follow, NOBODY, false);
      callOut(world, leader, 'You are too far off. On me');
    }
  }
}
