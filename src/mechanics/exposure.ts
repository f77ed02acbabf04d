import { BELIEF_SLOTS } from '../components/codes.ts';
import type { World } from '../components/world.ts';
import { Vec3 } from '../core/vec3.ts';
import { readBelievedEye } from './beliefs.ts';
import { isViewClear } from './view.ts';

const head = new Vec3();
const eye = new Vec3();

function isWatching(world: World, slot: number, age: number): boolean {
  const { beliefs } = world.components;
  if (beliefs.awareness[slot] < 1 || world.run.tick[0] - beliefs.tick[slot] > age) return false;
  return isViewClear(world, head, readBelievedEye(world, slot, eye));
}

/**
 * How many of the enemies that the agent has known of within `age` ticks could see a head this high above `feet`,
 * counting no further than `enough`.
 */
export function countWatchers(
  world: World,
  agent: number,
  feet: Vec3,
  height: number,
  age: number,
  enough = 1,
): number {
  const first = agent * BELIEF_SLOTS;
  head.copy(feet).y += height;
  let count = 0;
  for (let slot = first; count < enough && slot < first + world.components.beliefs.count[agent]; slot++) {
    if (isWatching(world, slot, age)) count++;
  }
  return count;
}
