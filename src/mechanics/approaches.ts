import { Spot } from '../components/spot.ts';
import type { World } from '../components/world.ts';
import { EYE_HEIGHT } from '../core/units.ts';
import { Vec3 } from '../core/vec3.ts';
import { isClear } from '../level/sight.ts';
import { findWay } from './routes.ts';

const here = new Spot();
const eye = new Vec3();
const corner = new Vec3();

/**
 * Moves `enemy`, a spot out of the agent's sight, to where someone coming from there would first show: the furthest
 * corner of the way between them that the agent can see. False if there is no way.
 */
export function findEntry(world: World, agent: number, enemy: Spot): boolean {
  const way = findWay(world, agent, here.read(world.components.position, agent), enemy, null);
  if (!way) return false;
  eye.copy(here).y += EYE_HEIGHT;
  let entry = 0;
  for (let i = 1; i < way.count; i++) {
    corner.x = way.corners[i * 3];
    corner.y = way.corners[i * 3 + 1] + EYE_HEIGHT;
    corner.z = way.corners[i * 3 + 2];
    if (isClear(world.level, world.doorways.open, eye, corner)) entry = i;
  }
  enemy.x = way.corners[entry * 3];
  enemy.y = way.corners[entry * 3 + 1];
  enemy.z = way.corners[entry * 3 + 2];
  return enemy.settle(world, 1);
}
