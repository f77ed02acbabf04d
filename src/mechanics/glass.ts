import type { World } from '../components/world.ts';
import { Vec3 } from '../core/vec3.ts';
import { castShot } from '../level/sight.ts';
import { readBelievedEye } from './beliefs.ts';
import { readEye } from './places.ts';

const eye = new Vec3();
const reached = new Vec3();
const mark = new Vec3();

/** The pane of glass between two points, by its index among the obstacles, or -1. */
export function findPaneBetween({ level, doorways }: World, from: Vec3, to: Vec3): number {
  if (level.obstacles.length === 0) return -1;
  const hit = castShot(level, doorways.open, from, reached.copy(to));
  return hit >= 0 && level.obstacles[hit].glass ? hit : -1;
}

/** Whether glass that no shot breaks is the first thing between two points. */
export function isArmouredGlassBetween(world: World, from: Vec3, to: Vec3): boolean {
  const pane = findPaneBetween(world, from, to);
  return pane >= 0 && world.scene.level.obstacles?.[pane].health === undefined;
}

/** The same of the agent's eye and its target's. */
export function isBehindArmouredGlass(world: World, agent: number): boolean {
  if (world.level.obstacles.length === 0) return false;
  readBelievedEye(world, world.components.combat.slot[agent], mark);
  return isArmouredGlassBetween(world, readEye(world, agent, eye), mark);
}
