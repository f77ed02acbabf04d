import { Spot } from '../components/spot.ts';
import type { World } from '../components/world.ts';
import { mix } from '../core/random.ts';
import { toTicks } from '../core/units.ts';
import type { Vec3 } from '../core/vec3.ts';
import { lookoutsOf, MOST_LOOKOUTS } from '../level/lookouts.ts';
import { wouldSee } from './dangers.ts';
import { areConnected, SAME_STOREY } from './places.ts';
import { findWay } from './routes.ts';

// A team notes when it last saw each of the level's lookouts, and goes to the nearest that it has not. Walls hide
// lookouts and lengthen the way to them, so it finishes a room before it starts on the next.

/** Ways are dear, so only this many of the likeliest lookouts get one. */
const MOST_TRIED = 8;
/** Metres of walking. */
const SEEN_BEFORE = 40;
const SEEN_JUST_NOW = 400;
const WHIM = 5;
const TAKEN = 25;
const RULED_OUT = 1e9;
const LOOK_AGAIN_AFTER = toTicks(15);

const promise = new Float64Array(MOST_LOOKOUTS);
const here = new Spot();
const there = new Spot();

const slotOfLookout = (world: World, agent: number, lookout: number): number =>
  world.components.role.team[agent] * MOST_LOOKOUTS + lookout;

export function readLookout(world: World, lookout: number, out: Spot): Spot {
  return out.read(lookoutsOf(world.level).places, lookout);
}

export function markSearched(world: World, agent: number, lookout: number): void {
  world.team.searchedAt[slotOfLookout(world, agent, lookout)] = world.run.tick[0];
}

export function isSearchedSince(world: World, agent: number, lookout: number, tick: number): boolean {
  return world.team.searchedAt[slotOfLookout(world, agent, lookout)] > tick;
}

/** Marks the lookout if the agent can see it from near enough to be sure. */
export function lookInto(world: World, agent: number, lookout: number): void {
  const seen = wouldSee(world, agent, readLookout(world, lookout, there), world.tuning.search.sureWithin);
  if (seen) markSearched(world, agent, lookout);
}

export function lookOverGround(world: World, agent: number): void {
  const { x, y, z } = lookoutsOf(world.level).places;
  const { searchedAt } = world.team;
  const range = world.tuning.search.sureWithin;
  const first = slotOfLookout(world, agent, 0);
  const stale = Math.max(0, world.run.tick[0] - LOOK_AGAIN_AFTER);
  here.read(world.components.position, agent);
  for (let i = 0; i < x.length; i++) {
    if (Math.abs(x[i] - here.x) > range || Math.abs(z[i] - here.z) > range || searchedAt[first + i] > stale) continue;
    if (Math.abs(y[i] - here.y) < SAME_STOREY) lookInto(world, agent, i);
  }
}

/** Metres that count against a lookout, whatever the way there. */
function handicap(world: World, agent: number, lookout: number, shunned: Vec3 | null): number {
  const slot = slotOfLookout(world, agent, lookout);
  const seenAt = world.team.searchedAt[slot];
  // The whim differs with the seed, so that no hiding place is always the last.
  let cost = (WHIM * (mix(world.run.seed[0], slot) & 255)) / 255;
  if (seenAt > 0) cost += SEEN_BEFORE + (SEEN_JUST_NOW * seenAt) / world.run.tick[0];
  if (!shunned) return cost;
  readLookout(world, lookout, there);
  const apart = Math.abs(there.x - shunned.x) + Math.abs(there.z - shunned.z) + 4 * Math.abs(there.y - shunned.y);
  return cost + Math.max(0, TAKEN - apart);
}

/** The lookout to search next from `start`, or -1. It keeps away from `shunned`, where others are searching. */
export function chooseLookout(world: World, agent: number, start: Spot, shunned: Vec3 | null): number {
  const { count, places } = lookoutsOf(world.level);
  const { x, y, z, polygon } = places;
  const own = world.components.position.polygon[agent];
  for (let i = 0; i < count; i++) {
    const dx = x[i] - start.x;
    const dz = z[i] - start.z;
    const guess = Math.sqrt(dx * dx + dz * dz) + 4 * Math.abs(y[i] - start.y);
    promise[i] = areConnected(world, own, polygon[i]) ? guess + handicap(world, agent, i, shunned) : RULED_OUT;
  }
  let best = -1;
  let bestCost = RULED_OUT;
  for (let tried = 0; tried < MOST_TRIED; tried++) {
    let next = 0;
    for (let i = 1; i < count; i++) if (promise[i] < promise[next]) next = i;
    if (count === 0 || promise[next] >= bestCost) break;
    promise[next] = RULED_OUT;
    const way = findWay(world, agent, start, readLookout(world, next, there), null);
    if (!way) markSearched(world, agent, next);
    const cost = way ? way.length + handicap(world, agent, next, shunned) : RULED_OUT;
    if (cost >= bestCost) continue;
    best = next;
    bestCost = cost;
  }
  return best;
}
