import { CONTACT_LASTS } from '../behaviour/gather.ts';
import { Commanded, GoalCode, Kind, NOBODY, OrderCode, Part, StationCode, Stay } from '../components/codes.ts';
import { isSignalled, signal } from '../components/signals.ts';
import type { World } from '../components/world.ts';
import { toTicks } from '../core/units.ts';
import { seesTarget } from '../mechanics/beliefs.ts';
import { endOrder, giveOrder } from '../mechanics/orders.ts';
import { areConnected, roughDistance, Spot } from '../mechanics/places.ts';
import { callOut } from '../mechanics/report.ts';
import { isAvailable, isStanding, memberOf } from '../mechanics/squads.ts';

const JUST_NOW = toTicks(1);
// Centimetres from the leader.
const STRAYED = 2400;
const REJOINED = 800;
/** Centimetres from where it is to stay. */
const LEFT_PLACE = 500;

const place = new Spot();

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

function isFarFromLeader(world: World, agent: number, distance: number): boolean {
  return roughDistance(world.position, agent, world.position, world.squad.leader[world.role.squad[agent]]) > distance;
}

/** Someone who has only to leave is better off making its own way. */
function isStraggling(world: World, agent: number, leader: number): boolean {
  if (world.team.goal[world.role.team[agent]] === GoalCode.escape || !isFarFromLeader(world, agent, STRAYED))
    return false;
  return (
    world.body.bag[agent] === NOBODY &&
    areConnected(world, world.position.polygon[agent], world.position.polygon[leader])
  );
}

/** An order from outside stands until it is done or cannot be. The leader's own also lapse with their reason. */
function hasLapsed(world: World, agent: number, ward: number, fighting: boolean): boolean {
  const { order, position } = world;
  const own = !order.fromOutside[agent];
  switch (order.kind[agent]) {
    case OrderCode.hold:
      return isInDanger(world, agent);
    case OrderCode.guard:
      return own ? order.target[agent] !== ward : !isStanding(world, order.target[agent]);
    case OrderCode.goTo:
      // It tries once before giving up, so that its task fails and says why.
      if (isSignalled(world, agent, 'newOrder')) return false;
      return (own && fighting) || !areConnected(world, position.polygon[agent], order.place.polygon[agent]);
    case OrderCode.follow: {
      const led = world.role.external[world.squad.leader[world.role.squad[agent]]];
      return (
        own && (world.duty.job[agent] !== NOBODY || (!led && (fighting || !isFarFromLeader(world, agent, REJOINED))))
      );
    }
    default:
      return false;
  }
}

/** A team's hold ends for the whole squad, or whoever met the danger would go on alone. */
function lapse(world: World, agent: number): void {
  const { kind, fromOutside } = world.order;
  const squad = world.role.squad[agent];
  const shared = kind[agent] === OrderCode.hold && fromOutside[agent] === Commanded.team;
  endOrder(world, agent);
  for (let i = 0; shared && i < world.squad.size[squad]; i++) {
    const mate = memberOf(world, squad, i);
    if (kind[mate] === OrderCode.hold && fromOutside[mate] === Commanded.team) endOrder(world, mate);
  }
}

/** Whoever has left the place where it is to stay, as a medic does for a patient, goes back. */
function recall(world: World, agent: number): void {
  const { order, position } = world;
  if (order.stay[agent] !== Stay.arrived || roughDistance(position, agent, order.place, agent) <= LEFT_PLACE) return;
  order.stay[agent] = Stay.going;
  signal(world, agent, 'newOrder');
}

function isUnemployed(world: World, agent: number): boolean {
  const { job, part, patient } = world.duty;
  if (world.order.kind[agent] !== OrderCode.free || !isAvailable(world, agent)) return false;
  return job[agent] === NOBODY && part[agent] === Part.none && patient[agent] === NOBODY;
}

/** Once the alarm has gone and they are not fighting, defenders are shared out among the vaults. */
function sendToVaults(world: World, squad: number): void {
  world.squad.answeredAlarm[squad] = 1;
  for (let i = 0; i < world.squad.size[squad]; i++) {
    const member = memberOf(world, squad, i);
    if (!isUnemployed(world, member)) continue;
    giveOrder(world, member, OrderCode.goTo, NOBODY, false);
    place.read(world.position, world.vaults[i % world.vaults.length]).write(world.order.place, member);
    callOut(world, world.squad.leader[squad], 'That is the alarm. Check the vaults');
  }
}

/** Ends orders that have lapsed, and gives those that the leader's own brain calls for. */
export function reviewOrders(world: World, squad: number): void {
  const { tactical, sneaking, contactAt, posted, answeredAlarm } = world.squad;
  if (!tactical[squad]) return;
  const leader = world.squad.leader[squad];
  const fighting = !sneaking[squad] && world.run.tick[0] - contactAt[squad] < CONTACT_LASTS;
  const ward = fighting ? NOBODY : findDriller(world, squad);
  const calm = !fighting && world.squad.enemy[squad] === NOBODY;
  if (calm && posted[squad] && world.run.alarm[0] && !answeredAlarm[squad] && world.vaults.length > 0)
    sendToVaults(world, squad);
  for (let i = 0; i < world.squad.size[squad]; i++) {
    const member = memberOf(world, squad, i);
    if (hasLapsed(world, member, ward, fighting)) lapse(world, member);
    recall(world, member);
    if (posted[squad] || !isUnemployed(world, member)) continue;
    // A squad whose leader is moved from outside goes where the leader goes.
    if (world.role.external[leader]) giveOrder(world, member, OrderCode.follow, NOBODY, false);
    else if (ward !== NOBODY && world.role.station[member] === StationCode.front) {
      giveOrder(world, member, OrderCode.guard, ward, false);
      callOut(world, leader, 'Shield on the drill until it is through');
    } else if (calm && isStraggling(world, member, leader)) {
      giveOrder(world, member, OrderCode.follow, NOBODY, false);
      callOut(world, leader, 'You are too far off. On me');
    }
  }
}
