import { hasCondition, raise } from '../hfsm/index.ts';
import type { World } from './world.ts';

/** The conditions that are events. They fill the first word of every agent's conditions, in this order. */
export const SIGNALS = {
  tookDamage: 'it has just been hurt',
  heavyDamage: 'it has just lost a fifth of its health at once',
  heardNoise: 'it has just heard or glimpsed something',
  sawBody: 'it has just found a fallen teammate',
  newEnemy: 'it has just recognised an enemy',
  lostEnemy: 'its target has just fallen or been forgotten',
  vaultOpened: 'it has just opened a vault',
  newOrder: 'its order has just changed',
  newObjective: "the squad's objective has just moved",
  newJob: 'its job has just changed',
};
export type Signal = keyof typeof SIGNALS;

const INDEX = new Map(Object.keys(SIGNALS).map((name, index) => [name, index]));

export function signal(world: World, agent: number, name: Signal): void {
  raise(world.minds, agent, INDEX.get(name) as number);
  world.senses.stale[agent] = 1;
}

/** Whether the agent has yet to think about this signal. */
export function isSignalled(world: World, agent: number, name: Signal): boolean {
  return hasCondition(world.minds, agent, INDEX.get(name) as number);
}
