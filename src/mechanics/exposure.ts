import { BELIEF_SLOTS } from '../components/codes.ts';
import type { World } from '../components/world.ts';
import { Vec3 } from '../core/vec3.ts';
import { isClear } from '../level/sight.ts';
import { readBelievedEye } from './beliefs.ts';

const head = new Vec3();
const eye = new Vec3();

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
  const { beliefs } = world;
  const first = agent * BELIEF_SLOTS;
  head.copy(feet).y += height;
  let count = 0;
  for (let slot = first; count < enough && slot < first + beliefs.count[agent]; slot++) {
    if (beliefs.awareness[slot] < 1 || world.run.tick[0] - beliefs.tick[slot] > age) continue;
    if (isClear(world.level, world.door.open, head, readBelievedEye(world, slot, eye))) count++;
  }
  return count;
}
