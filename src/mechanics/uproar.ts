import { entitiesWith } from '../components/membership.ts';
import type { World } from '../components/world.ts';
import { becomeWary } from './beliefs.ts';

export const isUproar = (world: World): boolean => world.run.uproar[0] === 1;

/** Everyone learns that there is trouble, for the rest of the run. `by` may be nobody. */
export function causeUproar(world: World, by: number): void {
  world.run.uproar[0] = 1;
  for (const agent of entitiesWith(world.components.standing)) becomeWary(world, agent);
  for (const hook of world.game.hooks.uproar) hook(world, by);
}
