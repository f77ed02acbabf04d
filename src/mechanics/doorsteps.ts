import { NOBODY } from '../components/codes.ts';
import type { World } from '../components/world.ts';
import type { Spot } from './places.ts';

const DOORSTEP = 0.9;

/** Sets `out` to a step from the door, on the agent's own side. */
export function readDoorstep(world: World, agent: number, door: number, out: Spot): boolean {
  if (door === NOBODY) return false;
  const { x, z } = world.position;
  out.read(world.position, door);
  if (world.scene.level.doors[world.entity.index[door]].along === 'x') out.z += z[agent] < out.z ? -DOORSTEP : DOORSTEP;
  else out.x += x[agent] < out.x ? -DOORSTEP : DOORSTEP;
  return out.settle(world, 1);
}
