import type { World } from '../components/world.ts';
import { CROUCHED_EYE_HEIGHT, EYE_HEIGHT } from '../core/units.ts';
import { type Point, Vec3 } from '../core/vec3.ts';
import type { Places } from '../ecs/component.ts';
import { isClear } from '../level/sight.ts';

/** Two points further apart than this in height are on different storeys. */
export const SAME_STOREY = 1.5;
/** The cosine of the angle within which a move heads toward something. */
export const TOWARD = 0.4;

/** Whether two places are on one storey and within `radius` along the ground. */
export function isWithin(first: Places, a: number, second: Places, b: number, radius: number): boolean {
  const dx = first.x[a] - second.x[b];
  const dz = first.z[a] - second.z[b];
  return dx * dx + dz * dz <= radius * radius && Math.abs(first.y[a] - second.y[b]) < SAME_STOREY;
}

/** A rough walking distance in whole centimetres: height counts for more, since it takes stairs. */
export function centimetresBetween(first: Places, a: number, second: Places, b: number): number {
  const dx = first.x[a] - second.x[b];
  const dz = first.z[a] - second.z[b];
  return ((Math.sqrt(dx * dx + dz * dz) + 4 * Math.abs(first.y[a] - second.y[b])) * 100) | 0;
}

export function readEye(world: World, agent: number, out: Vec3): Vec3 {
  out.x = world.components.position.x[agent];
  out.y =
    world.components.position.y[agent] + (world.components.body.crouched[agent] ? CROUCHED_EYE_HEIGHT : EYE_HEIGHT);
  out.z = world.components.position.z[agent];
  return out;
}

const ownEye = new Vec3();
const otherEye = new Vec3();

/** Whether nothing solid lies between the standing heads at two places. */
export function isInSight(world: World, first: Places, a: number, second: Places, b: number): boolean {
  ownEye.x = first.x[a];
  ownEye.y = first.y[a] + EYE_HEIGHT;
  ownEye.z = first.z[a];
  otherEye.x = second.x[b];
  otherEye.y = second.y[b] + EYE_HEIGHT;
  otherEye.z = second.z[b];
  return isClear(world.level, world.doorways.open, ownEye, otherEye);
}

/** Whether a walker could get from one polygon to the other with every door open. */
export function areConnected(world: World, first: number, second: number): boolean {
  return first >= 0 && second >= 0 && world.level.nav.island[first] === world.level.nav.island[second];
}

/** Sets `out` to the level unit vector from `from` to `to`, or to +x if they coincide. */
export function headingBetween(from: Vec3, to: Vec3, out: Vec3): Vec3 {
  const dx = to.x - from.x;
  const dz = to.z - from.z;
  const length = Math.sqrt(dx * dx + dz * dz);
  out.x = length > 1e-6 ? dx / length : 1;
  out.y = 0;
  out.z = length > 1e-6 ? dz / length : 0;
  return out;
}

/** Whether `point` lies between two others on the ground plan, and within `margin` of the line that joins them. */
export function isNearLine(point: Vec3, from: Vec3, to: Vec3, margin: number): boolean {
  const dx = to.x - from.x;
  const dz = to.z - from.z;
  const squared = dx * dx + dz * dz;
  const along = (point.x - from.x) * dx + (point.z - from.z) * dz;
  const across = (point.x - from.x) * dz - (point.z - from.z) * dx;
  return along > 0 && along < squared && across * across < margin * margin * squared;
}

export function pointOf({ x, y, z }: Places, index: number): Point {
  return [x[index], y[index], z[index]];
}
