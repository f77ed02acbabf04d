import { Commanded, Look, NOBODY, OrderCode, RouteState, Stay } from '../components/codes.ts';
import { setMembership } from '../components/membership.ts';
import { Spot } from '../components/spot.ts';
import { type Command, ORDERS } from '../core/commands.ts';
import { InputError } from '../core/errors.ts';
import type { Point } from '../core/vec3.ts';
import { agentOf, agentsOf, siteOf, teamOf } from '../mechanics/lookup.ts';
import { giveOrder } from '../mechanics/orders.ts';
import { idOf } from '../mechanics/report.ts';
import { findWay } from '../mechanics/routes.ts';
import { isUsable } from '../mechanics/sites.ts';
import { isStanding } from '../mechanics/squads.ts';
import { stopSending } from '../systems/sent.ts';
import { findGround } from './ground.ts';
import { type Plan, whyOut } from './plan.ts';
import type { World } from './world.ts';

/** The two orders that need no brain. */
function planForExternal(world: World, agent: number, order: 'goTo' | 'free', at?: Point): Plan {
  const place = at && order === 'goTo' ? findGround(world, at) : null;
  return () => {
    const { sent, intent, position, route } = world.components;
    if (!isStanding(world, agent)) return whyOut(world, agent);
    if (!place) {
      if (!sent.has[agent]) return 'there is no order to end';
      stopSending(world, agent);
      return;
    }
    if (!findWay(world, agent, new Spot().read(position, agent), place, null))
      return `${idOf(world, agent)} has no way to [${place.toPoint().join(', ')}]`;
    giveOrder(world, agent, OrderCode.goTo, NOBODY, true);
    place.write(world.components.order.place, agent);
    setMembership(world, agent, sent, true);
    route.state[agent] = RouteState.none;
    intent.moveX[agent] = intent.moveZ[agent] = 0;
    intent.look[agent] = Look.ahead;
    intent.use[agent] = NOBODY;
  };
}

export function planOrder(
  world: World,
  { order, team, agent, target, at, stay }: Extract<Command, { type: 'order' }>,
): Plan {
  const side = agent === undefined ? teamOf(world, team as string) : world.components.role.team[agentOf(world, agent)];
  if (team !== undefined && teamOf(world, team) !== side) throw new InputError(`${agent} is not in team ${team}`);
  if (
    agent !== undefined &&
    world.components.role.external[agentOf(world, agent)] &&
    (order === 'goTo' || order === 'free')
  )
    return planForExternal(world, agentOf(world, agent), order, at);
  const { name, brain } = world.scene.teams[side];
  if (brain !== 'squad') throw new InputError(`team ${name} has the ${brain} brain, which takes no orders`);
  const object =
    order === 'guard' ? agentOf(world, target as string) : order === 'use' ? siteOf(world, target as string) : NOBODY;
  if (order === 'guard' && world.components.role.team[object] !== side)
    throw new InputError(`${target} is not a teammate, and cannot be guarded`);
  if (agent !== undefined && agent === target && order === 'guard')
    throw new InputError(`${agent} cannot guard itself`);
  const place = at && order === 'goTo' ? findGround(world, at) : null;
  return () => {
    const named =
      agent === undefined
        ? agentsOf(world).filter((other) => world.components.role.team[other] === side)
        : [agentOf(world, agent)];
    const able = named.filter(
      (other) => other !== object && isStanding(world, other) && !world.components.role.external[other],
    );
    if (able.length === 0) {
      if (agent === undefined) return `nobody in team ${name} can take the order`;
      return isStanding(world, named[0]) ? `${agent} is under external control` : whyOut(world, named[0]);
    }
    const held = able.map((hearer) => world.components.order.kind[hearer]);
    if (order === 'cue' && !held.includes(OrderCode.hold)) return 'nobody is holding for a cue';
    if (order === 'free' && held.every((kind) => kind === OrderCode.free)) return 'there is no order to end';
    if (order === 'guard' && !isStanding(world, object)) return whyOut(world, object);
    if (order === 'use' && !isUsable(world, able[0], object)) return `there is nothing left to do at ${target}`;
    // An object takes one pair of hands.
    for (const hearer of order === 'use' ? able.slice(0, 1) : able) {
      giveOrder(world, hearer, ORDERS.indexOf(order), object, true);
      if (order === 'cue' || order === 'free') continue;
      if (agent === undefined) world.components.order.fromOutside[hearer] = Commanded.team;
      place?.write(world.components.order.place, hearer);
      if (place && stay) world.components.order.stay[hearer] = Stay.going;
    }
  };
}
