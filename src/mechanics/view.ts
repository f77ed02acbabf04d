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

/** Whether the agent, facing as it does, sees a point that is no further than `range` along the ground. */
export function seesPoint(world: World, agent: number, point: Vec3, range: number): boolean {
  const { senses, body, stunned } = world.components;
  readEye(world, agent, eye);
  const dx = point.x - eye.x;
  const dz = point.z - eye.z;
  const distance = Math.sqrt(dx * dx + dz * dz);
  if (distance > range || distance > senses.range[agent] || stunned.has[agent]) return false;
  const leastCos = senses.wary[agent] ? senses.cosWary[agent] : senses.cosAtEase[agent];
  return dx * body.faceX[agent] + dz * body.faceZ[agent] >= leastCos * distance && isViewClear(world, eye, point);
}

export function seesAgent(world: World, agent: number, other: number): boolean {
  return seesPoint(world, agent, readEye(world, other, head), MAX_EXTENT);
}
