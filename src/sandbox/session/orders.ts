import type { Command } from '../../core/commands.ts';
import type { Frame, OrderInForce } from '../../core/views.ts';

export interface StandingOrder {
  team: string;
  /** Those who are under it. */
  agents: string[];
  order: OrderInForce;
  /** What ends it, and no other order. */
  endings: Command[];
}

/** The user's orders that hold in a frame, one for each group that was told the same. */
export function standingOrders({ agents }: Frame): StandingOrder[] {
  const groups = new Map<string, StandingOrder>();
  for (const { id, team, order } of agents) {
    if (!order?.commanded) continue;
    const key = JSON.stringify([team, order.kind, order.target, order.at, order.commanded === 'agent' && id]);
    const group = groups.get(key) ?? { team, agents: [], order, endings: [] };
    group.agents.push(id);
    group.endings.push({ type: 'order', order: 'free', agent: id });
    group.order = { ...order, arrived: order.arrived && group.order.arrived };
    groups.set(key, group);
  }
  const all = [...groups.values()];
  const isOnly = ({ team, order }: StandingOrder): boolean =>
    order.commanded === 'team' && all.filter((other) => other.team === team).length === 1;
  return all.map((each) =>
    isOnly(each) ? { ...each, endings: [{ type: 'order', order: 'free', team: each.team }] } : each,
  );
}
