import { hasCondition, raise } from '../hfsm/index.ts';
import type { World } from './world.ts';

/** Has the agent take stock before its next decision. */
export function giveNews(world: World, agent: number): void {
  world.components.attention.hasNews[agent] = 1;
}

/** Raises a condition that is an event. */
export function signal(world: World, agent: number, name: string): void {
  raise(world.minds, agent, world.game.signals.get(name) as number);
  giveNews(world, agent);
}

/** Whether the agent has yet to think about this signal. */
export function isSignalled(world: World, agent: number, name: string): boolean {
  return hasCondition(world.minds, agent, world.game.signals.get(name) as number);
}
