import { Spot } from '../components/spot.ts';
import type { World } from '../components/world.ts';
import type { Places } from '../ecs/component.ts';
import { findPath, Path } from '../level/path.ts';
import { canWalkStraight } from '../level/surface.ts';
import { areConnected, isInSight, isWithin } from './places.ts';

// Nearness alone passes through walls. Arriving and touching take a walk; noticing takes a view.

const start = new Spot();
const end = new Spot();
const way = new Path();

/** For two spots that are near each other: whether the floor between is open, or a way round is this short. */
export function isShortWalk(world: World, from: Spot, to: Spot, metres: number): boolean {
  const { level, doorways } = world;
  if (!areConnected(world, from.polygon, to.polygon)) return false;
  if (canWalkStraight(level, doorways.open, from.polygon, from, to)) return true;
  way.between(from, to);
  way.doorOpen = doorways.open;
  if (findPath(level, way) !== 'complete' || way.length > metres) return false;
  for (let i = 0; i < way.doorCount; i++) if (!doorways.open[way.doors[i]]) return false;
  return true;
}

/** Whether two places are within `metres` on foot, with the doors as they are. */
export function isWithinWalk(
  world: World,
  first: Places,
  a: number,
  second: Places,
  b: number,
  metres: number,
): boolean {
  return isWithin(first, a, second, b, metres) && isShortWalk(world, start.read(first, a), end.read(second, b), metres);
}

export function isWithinView(
  world: World,
  first: Places,
  a: number,
  second: Places,
  b: number,
  metres: number,
): boolean {
  return isWithin(first, a, second, b, metres) && isInSight(world, first, a, second, b);
}
