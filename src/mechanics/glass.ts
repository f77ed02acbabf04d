import type { World } from '../components/world.ts';
import { Vec3 } from '../core/vec3.ts';
import { castShot } from '../level/sight.ts';
import { readBelievedEye } from './beliefs.ts';
import { readEye } from './places.ts';

const eye = new Vec3();
const reached = new Vec3();
const mark = new Vec3();

/** The pane of glass between the agent's eye and a point, by its index among the obstacles, or -1. */
export function findPaneBetween(world: World, agent: number, to: Vec3): number {
  const { level } = world;
  if (level.obstacles.length === 0) return -1;
  const hit = castShot(level, world.doorways.open, readEye(world, agent, eye), reached.copy(to));
  return hit >= 0 && level.obstacles[hit].glass ? hit : -1;
}

/** Whether glass that no shot breaks is the first thing between the agent's eye and a point. */
export function isArmouredGlassBefore(world: World, agent: number, to: Vec3): boolean {
  const pane = findPaneBetween(world, agent, to);
  return pane >= 0 && world.scene.level.obstacles?.[pane].health === undefined;
}

/** The same of its target. */
export function isBehindArmouredGlass(world: World, agent: number): boolean {
  if (world.level.obstacles.length === 0) return false;
  return isArmouredGlassBefore(world, agent, readBelievedEye(world, world.components.combat.slot[agent], mark));
}
