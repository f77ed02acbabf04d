import type { World } from '../components/world.ts';
import { isBlocked } from '../level/barriers.ts';
import { MAX_EXTENT } from '../level/limits.ts';
import { readDoorstep } from './doorsteps.ts';
import { Spot } from './places.ts';

const free = new Spot();

/** Moves an agent whose ground an obstacle has taken to the nearest that is free. False if it stays where it is. */
export function leaveBlockedGround(world: World, agent: number): boolean {
  const { position } = world.components;
  const { level, doorways } = world;
  if (!isBlocked(level, doorways.open, position.polygon[agent])) return false;
  for (let reach = 2; reach < 2 * MAX_EXTENT; reach *= 2) {
    if (!free.read(position, agent).settle(world, reach)) continue;
    free.write(position, agent);
    const door = level.nav.door[free.polygon];
    if (door >= 0 && !doorways.open[door] && readDoorstep(world, agent, doorways.entity[door], free))
      free.write(position, agent);
    return true;
  }
  return false;
}

/** Ends a climb before its time: the agent drops to the ground below it. */
export function fallToGround(world: World, agent: number): void {
  const { position, climbing } = world.components;
  free.read(climbing.below, agent).write(position, agent);
  leaveBlockedGround(world, agent);
}
