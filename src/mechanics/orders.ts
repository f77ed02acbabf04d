import { NOBODY, OrderCode } from '../components/codes.ts';
import { signal } from '../components/signals.ts';
import type { World } from '../components/world.ts';
import { ORDERS } from '../core/commands.ts';
import { setJob } from './claims.ts';
import { emit, idOf } from './report.ts';

/** `target` is the teammate to guard or the object to use. The place of a `goTo` is set by the caller. */
export function giveOrder(world: World, agent: number, kind: number, target: number, fromOutside: boolean): void {
  const { order } = world;
  const current = order.kind[agent];
  if (kind === OrderCode.cue && current !== OrderCode.hold) return;
  // The leader's own brain never overrules the player.
  if (!fromOutside && (order.fromOutside[agent] || (current === kind && order.target[agent] === target))) return;
  endOrder(world, agent);
  if (world.listening) emit(world, { type: 'order', agent: idOf(world, agent), order: ORDERS[kind] });
  if (kind === OrderCode.cue || kind === OrderCode.free) return;
  order.kind[agent] = kind;
  order.target[agent] = target;
  order.fromOutside[agent] = fromOutside ? 1 : 0;
  if (fromOutside) setJob(world, agent, NOBODY);
}

export function endOrder(world: World, agent: number): void {
  const { order } = world;
  order.kind[agent] = OrderCode.free;
  order.target[agent] = NOBODY;
  order.fromOutside[agent] = 0;
  signal(world, agent, 'newOrder');
}
