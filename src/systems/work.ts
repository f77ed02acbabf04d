import { NOBODY } from '../components/codes.ts';
import { giveNews } from '../components/signals.ts';
import type { World } from '../components/world.ts';
import { setJob } from '../mechanics/claims.ts';
import { endOrder } from '../mechanics/orders.ts';
import { isInReach, useOf } from '../mechanics/sites.ts';
import { isStanding } from '../mechanics/squads.ts';

/** Work is dropped once its object is this many metres out of reach. */
const WALKED_OFF = 1.5;

function advanceWork(world: World, agent: number, entity: number): void {
  const { intent, work: labour, duty, order, stunned } = world.components;
  const use = isStanding(world, agent) ? useOf(world, agent, entity) : null;
  if (!use?.isUsable(world, agent, entity) || !isInReach(world, agent, entity, WALKED_OFF)) {
    intent.use[agent] = NOBODY;
    return;
  }
  if (stunned.has[agent]) return;
  use.during(world, agent, entity);
  if (++labour.done[agent] < labour.needed[agent]) return;
  intent.use[agent] = NOBODY;
  labour.done[agent] = -1;
  giveNews(world, agent);
  use.finish(world, agent, entity);
  if (duty.job[agent] !== entity) return;
  setJob(world, agent, NOBODY);
  if (order.target[agent] === entity) endOrder(world, agent);
}

/** Advances whatever each agent is using. `work.done` becomes -1 when it is through. */
export function work(world: World, agents: readonly number[]): void {
  const { use } = world.components.intent;
  for (let i = 0; i < agents.length; i++) if (use[agents[i]] !== NOBODY) advanceWork(world, agents[i], use[agents[i]]);
}
