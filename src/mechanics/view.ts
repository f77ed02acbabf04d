import type { World } from '../components/world.ts';
import { Vec3 } from '../core/vec3.ts';
import { MAX_EXTENT } from '../level/limits.ts';
import { isClear } from '../level/sight.ts';
import { readEye } from './places.ts';

const eye = new Vec3();
const head = new Vec3();

/** Whether something that is not solid, such as smoke, hides one point from another. */
export function isVeiled(world: World, from: Vec3, to: Vec3): boolean {
  const { veils } = world.game.hooks;
  for (let i = 0; i < veils.length; i++) if (veils[i](world, from, to)) return true;
  return false;
}

/** Whether an eye at one point sees the other, past solids and smoke alike. */
export function isViewClear(world: World, from: Vec3, to: Vec3): boolean {
  return isClear(world.level, world.doorways.open, from, to) && !isVeiled(world, from, to);
}

/** Whether a point is within the agent's field of view and range, and within `range` too, along the ground. */
export function isInField(world: World, agent: number, point: Vec3, range = Number.POSITIVE_INFINITY): boolean {
  const { position, senses, body } = world.components;
  const dx = point.x - position.x[agent];
  const dz = point.z - position.z[agent];
  const distance = Math.sqrt(dx * dx + dz * dz);
  if (distance > range || distance > senses.range[agent]) return false;
  const leastCos = senses.wary[agent] ? senses.cosWary[agent] : senses.cosAtEase[agent];
  return dx * body.faceX[agent] + dz * body.faceZ[agent] >= leastCos * distance;
}

/** Whether the agent, facing as it does, sees a point that is no further than `range` along the ground. */
export function seesPoint(world: World, agent: number, point: Vec3, range: number): boolean {
  if (world.components.stunned.has[agent] || !isInField(world, agent, point, range)) return false;
  return isViewClear(world, readEye(world, agent, eye), point);
}

export function seesAgent(world: World, agent: number, other: number): boolean {
  return seesPoint(world, agent, readEye(world, other, head), MAX_EXTENT);
}
