import { NOBODY, OrderCode, RouteState } from '../components/codes.ts';
import { setMembership } from '../components/membership.ts';
import { Spot } from '../components/spot.ts';
import type { World } from '../components/world.ts';
import { readDoorstep } from '../mechanics/doorsteps.ts';
import { endOrder } from '../mechanics/orders.ts';
import { isWithin } from '../mechanics/places.ts';
import { planRoute, stepTo } from '../mechanics/routes.ts';
import { isInReach, isUsable, startUsing } from '../mechanics/sites.ts';

const place = new Spot();

export function stopSending(world: World, agent: number): void {
  const { sent, route, order } = world.components;
  if (!sent.has[agent]) return;
  setMembership(world, agent, sent, false);
  route.state[agent] = RouteState.none;
  if (order.kind[agent] === OrderCode.goTo) endOrder(world, agent);
}

/** Works the door that its route has come to, or steps up to it. False if that is done, or cannot be. */
function tacklesDoor(world: World, agent: number): boolean {
  const { route, intent } = world.components;
  const door = route.door[agent];
  if (!isUsable(world, agent, door)) return false;
  if (intent.use[agent] !== NOBODY) return true;
  if (isInReach(world, agent, door, 0.5)) startUsing(world, agent, door);
  else if (readDoorstep(world, agent, door, place)) stepTo(world, agent, place);
  else return false;
  return true;
}

function keepsGoing(world: World, agent: number): boolean {
  const { route, order } = world.components;
  const state = route.state[agent];
  if (order.kind[agent] !== OrderCode.goTo || state === RouteState.blocked || state === RouteState.obstructed)
    return false;
  if (state === RouteState.following || (state === RouteState.doorShut && tacklesDoor(world, agent))) return true;
  if (state === RouteState.arrived && isWithin(route.goal, agent, order.place, agent, 0)) return false;
  return planRoute(world, agent, place.read(order.place, agent), null);
}

/** Takes an external agent to the place of its `goTo` order, through doors, with no brain. */
export function walkSent(world: World, agent: number): void {
  const { route, body, intent } = world.components;
  route.stride[agent] = intent.crouch[agent] ? body.walkStride[agent] : body.runStride[agent];
  if (!keepsGoing(world, agent)) stopSending(world, agent);
}
