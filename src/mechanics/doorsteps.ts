import { NOBODY } from '../components/codes.ts';
import type { Spot } from '../components/spot.ts';
import type { World } from '../components/world.ts';
import { normalOf } from '../core/turning.ts';

const DOORSTEP = 0.9;

/** Sets `out` to a step from the door, on the agent's own side. */
export function readDoorstep(world: World, agent: number, door: number, out: Spot): boolean {
  if (door === NOBODY) return false;
  const { x, z } = world.components.position;
  out.read(world.components.position, door);
  const normal = normalOf(world.scene.level.doors[world.components.thing.index[door]].along);
  const step = (x[agent] - out.x) * normal[0] + (z[agent] - out.z) * normal[1] < 0 ? -DOORSTEP : DOORSTEP;
  out.x += step * normal[0];
  out.z += step * normal[1];
  return out.settle(world, 1);
}
