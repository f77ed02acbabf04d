import { Commanded, NOBODY, OrderCode, Stay } from '../components/codes.ts';
import { signal } from '../components/signals.ts';
import { Spot } from '../components/spot.ts';
import type { World } from '../components/world.ts';
import { ORDERS } from '../core/commands.ts';
import { setJob } from './claims.ts';
import { emit, idOf } from './report.ts';
import { memberOf } from './squads.ts';

const place = new Spot();

/** `target` is the teammate to guard or the object to use. The place of a `goTo` is set by the caller. */
export function giveOrder(world: World, agent: number, kind: number, target: number, fromOutside: boolean): void {
  const { order } = world.components;
  const current = order.kind[agent];
  if (kind === OrderCode.cue && current !== OrderCode.hold) return;
  // The leader's own brain never overrules the player.
  if (!fromOutside && (order.fromOutside[agent] || (current === kind && order.target[agent] === target))) return;
  endOrder(world, agent);
  if (world.listening) emit(world, { type: 'order', agent: idOf(world, agent), order: ORDERS[kind] });
  if (kind === OrderCode.cue || kind === OrderCode.free) return;
  order.kind[agent] = kind;
  order.target[agent] = target;
  order.fromOutside[agent] = fromOutside ? Commanded.agent : Commanded.no;
  if (fromOutside) setJob(world, agent, NOBODY);
}

export function endOrder(world: World, agent: number): void {
  const { order } = world.components;
  order.kind[agent] = OrderCode.free;
  order.target[agent] = NOBODY;
  order.fromOutside[agent] = Commanded.no;
  order.stay[agent] = Stay.no;
  signal(world, agent, 'newOrder');
}

/** What the agent was told to do is done, which ends the order unless it is to stay. */
export function fulfilOrder(world: World, agent: number): void {
  if (world.components.order.stay[agent] === Stay.no) endOrder(world, agent);
  else {
    world.components.order.stay[agent] = Stay.arrived;
    signal(world, agent, 'newOrder');
  }
}

/** Someone who was down, or moved from outside, takes up its team's order to hold or stay, and does not go on alone. */
export function rejoinOrder(world: World, agent: number): void {
  const { order } = world.components;
  const squad = world.components.role.squad[agent];
  if (world.components.role.external[agent]) return;
  for (let i = 0; i < world.components.squad.size[squad]; i++) {
    const mate = memberOf(world, squad, i);
    const stays = order.stay[mate] !== Stay.no;
    if (order.fromOutside[mate] !== Commanded.team || !(stays || order.kind[mate] === OrderCode.hold)) continue;
    giveOrder(world, agent, order.kind[mate], NOBODY, true);
    order.fromOutside[agent] = Commanded.team;
    order.stay[agent] = stays ? Stay.going : Stay.no;
    place.read(order.place, mate).write(order.place, agent);
    return;
  }
}
