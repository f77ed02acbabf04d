import { setMembership } from '../components/membership.ts';
import { Spot } from '../components/spot.ts';
import type { World } from '../components/world.ts';
import { isBlocked } from '../level/barriers.ts';
import { MAX_EXTENT } from '../level/limits.ts';
import { clampToPolygon } from '../level/surface.ts';
import { readDoorstep } from './doorsteps.ts';

const free = new Spot();

/** Where the agent stands or, if a host has put it off the ground, the nearest place where it could. */
export function readFooting(world: World, agent: number, out: Spot): Spot {
  out.read(world.components.position, agent);
  if (world.components.posed.has[agent]) clampToPolygon(world.level, out.polygon, out);
  return out;
}

/** Ends a host's pose. */
export function comeDown(world: World, agent: number): void {
  readFooting(world, agent, free).write(world.components.position, agent);
  setMembership(world, agent, world.components.posed, false);
}

/** Moves an agent whose ground an obstacle has taken to the nearest that is free. False if it stays where it is. */
export function leaveBlockedGround(world: World, agent: number): boolean {
  const { position } = world.components;
  const { level, doorways } = world;
  if (!isBlocked(level, doorways.open, position.polygon[agent])) return false;
  for (let reach = 2; reach < 2 * MAX_EXTENT; reach *= 2) {
    if (!free.read(position, agent).settle(world, reach)) continue;
    // A host's pose stands, and only the ground that goes with it changes.
    if (world.components.posed.has[agent]) {
      position.polygon[agent] = free.polygon;
      return true;
    }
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
