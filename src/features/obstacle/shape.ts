import { type Box, castShot, HIT_NOTHING, Vec3, type World } from '../../api/engine.ts';
import { shapeOf } from './declarations.ts';

const reached = new Vec3();

const clamp = (value: number, half: number): number => Math.max(-half, Math.min(value, half));

/** Sets `out` to the point of a box that is nearest to `point`, and gives the metres between them. */
export function nearestOn({ min, max, along }: Box, point: Vec3, out: Vec3): number {
  const cos = along ? along[0] : 1;
  const sin = along ? along[1] : 0;
  const middleX = (min[0] + max[0]) / 2;
  const middleZ = (min[2] + max[2]) / 2;
  const x = clamp((point.x - middleX) * cos + (point.z - middleZ) * sin, (max[0] - min[0]) / 2);
  const z = clamp((point.z - middleZ) * cos - (point.x - middleX) * sin, (max[2] - min[2]) / 2);
  const dx = middleX + x * cos - z * sin - point.x;
  const dy = Math.max(min[1], Math.min(point.y, max[1])) - point.y;
  const dz = middleZ + z * cos + x * sin - point.z;
  out.x = point.x + dx;
  out.y = point.y + dy;
  out.z = point.z + dz;
  return Math.sqrt(dx * dx + dy * dy + dz * dz);
}

/** Its edges touch the walls round it, so a line is drawn to a point this many metres in from them. */
const INSET = 0.15;

/** Whether nothing else lies between a point and the obstacle's place at `on`, whether or not it is there. */
export function isExposed(world: World, obstacle: number, from: Vec3, on: Vec3): boolean {
  const { min, max } = shapeOf(world, obstacle);
  const dx = (min[0] + max[0]) / 2 - on.x;
  const dy = (min[1] + max[1]) / 2 - on.y;
  const dz = (min[2] + max[2]) / 2 - on.z;
  const share = Math.min(1, INSET / Math.sqrt(dx * dx + dy * dy + dz * dz));
  reached.x = on.x + dx * share;
  reached.y = on.y + dy * share;
  reached.z = on.z + dz * share;
  const hit = castShot(world.level, world.doorways.open, from, reached);
  return hit === HIT_NOTHING || hit === world.components.thing.index[obstacle];
}

/** Sets `out` to the point of the obstacle that is nearest to the agent's waist, and gives the metres to it. */
export function nearestToAgent(world: World, obstacle: number, agent: number, waist: Vec3, out: Vec3): number {
  const { position } = world.components;
  waist.x = position.x[agent];
  waist.y = position.y[agent] + 1;
  waist.z = position.z[agent];
  return nearestOn(shapeOf(world, obstacle), waist, out);
}
