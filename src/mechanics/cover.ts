import { StationCode } from '../components/codes.ts';
import { Spot } from '../components/spot.ts';
import type { World } from '../components/world.ts';
import { CROUCHED_EYE_HEIGHT, EYE_HEIGHT } from '../core/units.ts';
import { Vec3 } from '../core/vec3.ts';
import { coverNear } from '../level/cover.ts';
import { isClear } from '../level/sight.ts';
import { COVER_PURPOSES, type CoverWish, wishFor } from './cover-wishes.ts';
import { countGuns, headsForGun } from './dangers.ts';
import { countWatchers } from './exposure.ts';
import { isArmouredGlassBetween } from './glass.ts';
import { findNear } from './neighbours.ts';
import { headingBetween, SAME_STOREY, TOWARD } from './places.ts';
import { areAllied } from './relations.ts';
import { findSafeWay, readCorner } from './routes.ts';
import { readBattleLine } from './stations.ts';

export const COVER_FACTORS = ['travel', 'range', 'facing', 'station', 'plan', 'crowding', 'exposure', 'shot'] as const;
const [TRAVEL, RANGE, FACING, STATION, PLAN, CROWDING, EXPOSURE, SHOT] = COVER_FACTORS.keys();

/** Rays are the dear part, so only the most promising points get any. */
const MOST_TESTED = 14;
/** No teammate claims a point from further off than this. */
const CLAIMED_FROM = 16;
const BEHIND_BY = 3;
const RULED_OUT = -1e9;

const nearby = new Int32Array(2048);
const promise = new Float64Array(nearby.length);
const taken = new Int32Array(64);
const factors = new Float64Array(COVER_FACTORS.length);
const here = new Spot();
const there = new Spot();
const centre = new Spot();
const axis = new Vec3();
const threat = new Vec3();
const head = new Vec3();
const leg = new Vec3();
let takenCount = 0;
let hasLine = false;

export function readCoverSpot({ level: { cover } }: World, point: number, out: Spot): Spot {
  out.x = cover.x[point];
  out.y = cover.y[point];
  out.z = cover.z[point];
  out.polygon = cover.polygon[point];
  return out;
}

/** Whether someone hiding at the point can be seen from `eye`. */
function isExposed(world: World, point: number, eye: Vec3): boolean {
  const { cover } = world.level;
  head.x = cover.x[point];
  head.y = cover.y[point] + (cover.low[point] ? CROUCHED_EYE_HEIGHT : EYE_HEIGHT);
  head.z = cover.z[point];
  return isClear(world.level, world.doorways.open, head, eye);
}

function hasShot(world: World, point: number): boolean {
  const { cover } = world.level;
  head.x = cover.peekX[point];
  head.y = cover.y[point] + EYE_HEIGHT;
  head.z = cover.peekZ[point];
  return isClear(world.level, world.doorways.open, head, threat) && !isArmouredGlassBetween(world, head, threat);
}

/** How many of the enemies known within `age` ticks could see someone hiding at the point. */
export function countExposures(world: World, agent: number, point: number, age: number, enough: number): number {
  const height = world.level.cover.low[point] ? CROUCHED_EYE_HEIGHT : EYE_HEIGHT;
  return countWatchers(world, agent, readCoverSpot(world, point, there), height, age, enough);
}

/** Readies a search against an enemy standing at a spot, and counts the points in `nearby`. */
function beginSearch(world: World, agent: number, wish: CoverWish, against: Spot): number {
  const { cover } = world.components;
  const { grid } = world;
  here.read(world.components.position, agent);
  threat.copy(against).y += EYE_HEIGHT;
  hasLine = readBattleLine(world, agent, centre, axis);
  takenCount = 0;
  const neighbours = findNear(world, here, wish.radius + CLAIMED_FROM);
  for (let i = 0; i < neighbours && takenCount < taken.length; i++) {
    const other = grid.found[i];
    if (other !== agent && cover.point[other] >= 0 && areAllied(world, agent, other)) {
      taken[takenCount++] = cover.point[other];
    }
  }
  return coverNear(world.level, here, wish.radius, nearby);
}

/** Fills in the factors that need no ray. False if the point is ruled out. */
function scoreByPosition(world: World, agent: number, wish: CoverWish, point: number): boolean {
  const points = world.level.cover;
  const x = points.x[point];
  const z = points.z[point];
  const toThreatX = threat.x - x;
  const toThreatZ = threat.z - z;
  const along = toThreatX * points.normalX[point] + toThreatZ * points.normalZ[point];
  if (along <= 0 || Math.abs(points.y[point] - here.y) > SAME_STOREY) return false;
  const range = Math.sqrt(toThreatX * toThreatX + toThreatZ * toThreatZ);
  if (along < range * world.tuning.cover.leastFacing || range < world.tuning.cover.tooClose) return false;
  if (wish.needsShot && range > world.components.weapon.range[agent]) return false;
  const held = point === world.components.cover.point[agent];
  if ((held || point === world.components.cover.last[agent]) && wish.stay === null) return false;
  if (held && world.components.cover.flanked[agent]) return false;

  factors[CROWDING] = 0;
  for (let i = 0; i < takenCount; i++) {
    const dx = points.x[taken[i]] - x;
    const dy = points.y[taken[i]] - points.y[point];
    const dz = points.z[taken[i]] - z;
    const squared = dx * dx + dy * dy + dz * dz;
    if (squared < world.tuning.cover.elbowRoom * world.tuning.cover.elbowRoom) return false;
    if (squared < world.tuning.cover.crowded * world.tuning.cover.crowded) factors[CROWDING] -= 1;
  }
  factors[TRAVEL] = -wish.travel * Math.sqrt((x - here.x) * (x - here.x) + (z - here.z) * (z - here.z));
  factors[RANGE] = -wish.range * Math.abs(range - wish.reach * world.components.weapon.goodRange[agent]);
  factors[FACING] = (world.tuning.cover.facing * along) / range;
  factors[STATION] = 0;
  factors[PLAN] = held ? (wish.stay ?? 0) : 0;
  if (hasLine) {
    const lead = (x - centre.x) * axis.x + (z - centre.z) * axis.z;
    const station = world.components.role.station[agent];
    if (station === StationCode.rear) {
      if (wish.station > 0 && lead > -2) return false;
      factors[STATION] = -wish.station * Math.max(0, lead + BEHIND_BY);
    } else if (station === StationCode.front) factors[STATION] = -wish.station * Math.max(0, BEHIND_BY - lead);
    const squareness = Math.abs(toThreatX * axis.z - toThreatZ * axis.x) / range;
    if (wish.flank > 0 && squareness < 0.6) return false;
    factors[PLAN] += wish.flank * squareness;
  }
  if (wish.objective > 0) {
    const { objective } = world.components.squad;
    const dx = objective.x[world.components.role.squad[agent]] - x;
    const dz = objective.z[world.components.role.squad[agent]] - z;
    factors[PLAN] -= wish.objective * Math.sqrt(dx * dx + dz * dz);
  }
  factors[EXPOSURE] = 0;
  factors[SHOT] = wish.shot;
  return true;
}

/** Fills in the factors that need rays, which can only lower the score. False if the point is ruled out. */
function scoreBySight(world: World, agent: number, wish: CoverWish, point: number): boolean {
  factors[SHOT] = wish.shot;
  if ((wish.needsShot || wish.shot > 0) && !hasShot(world, point)) {
    if (wish.needsShot) return false;
    factors[SHOT] = 0;
  }
  if (isExposed(world, point, threat)) return false;
  const height = world.level.cover.low[point] ? CROUCHED_EYE_HEIGHT : EYE_HEIGHT;
  const remembered = countGuns(
    world,
    world.components.role.squad[agent],
    readCoverSpot(world, point, there),
    height,
    0,
  );
  const exposures = Math.max(Math.min(remembered, 3), countExposures(world, agent, point, world.ticks.cover.recent, 3));
  factors[EXPOSURE] = -world.tuning.cover.exposure * exposures;
  return true;
}

/** Toward the place that it hides from, or any other enemy that its squad knows of. */
function headsForDanger(world: World, agent: number, to: Vec3): boolean {
  if (headsForGun(world, world.components.role.squad[agent], here, to)) return true;
  headingBetween(here, threat, head);
  headingBetween(here, to, leg);
  return leg.x * head.x + leg.z * head.z > TOWARD;
}

/** A point just behind a wall, or a kill zone, can be a long walk away. */
function isHandy(world: World, agent: number, wish: CoverWish, point: number): boolean {
  const way = findSafeWay(world, agent, here, readCoverSpot(world, point, there), null);
  const dx = there.x - here.x;
  const dz = there.z - here.z;
  if (way === null || way.length >= 1.5 * Math.sqrt(dx * dx + dz * dz) + 2) return false;
  if (!wish.flees || way.length <= 1) return true;
  return !headsForDanger(world, agent, readCorner(way, 0, leg)) && !headsForDanger(world, agent, there);
}

/** The best point against the place that the agent watches, or -1. */
export function chooseCover(world: World, agent: number, wish: CoverWish): number {
  const reach = world.components.weapon.range[agent] + wish.radius;
  const dx = world.components.cover.watch.x[agent] - world.components.position.x[agent];
  const dz = world.components.cover.watch.z[agent] - world.components.position.z[agent];
  if (wish.needsShot && dx * dx + dz * dz > reach * reach) return -1;
  const found = beginSearch(world, agent, wish, there.read(world.components.cover.watch, agent));
  let count = 0;
  for (let i = 0; i < found; i++) {
    if (!scoreByPosition(world, agent, wish, nearby[i])) continue;
    let sum = 0;
    for (let factor = 0; factor < factors.length; factor++) sum += factors[factor];
    nearby[count] = nearby[i];
    promise[count++] = sum;
  }
  let best = -1;
  let bestScore = RULED_OUT;
  for (let tested = 0; tested < MOST_TESTED + wish.radius && count > 0; tested++) {
    let next = 0;
    for (let i = 1; i < count; i++) if (promise[i] > promise[next]) next = i;
    const point = nearby[next];
    const promised = promise[next];
    if (promised <= bestScore) break;
    nearby[next] = nearby[--count];
    promise[next] = promise[count];
    if (!scoreBySight(world, agent, wish, point)) continue;
    const score = promised - wish.shot + factors[SHOT] + factors[EXPOSURE];
    if (score > bestScore && isHandy(world, agent, wish, point)) {
      best = point;
      bestScore = score;
    }
  }
  return best;
}

/**
 * Every usable point with its factors, for display; it changes nothing. While the agent holds a point they are weighed
 * as that one was, and otherwise for a fight with its target.
 */
export function listCover(world: World, agent: number): { point: number; factors: number[] }[] {
  const held = world.components.cover.point[agent];
  const wish = wishFor(world, held < 0 ? COVER_PURPOSES.indexOf('fight') : world.components.cover.purpose[agent]);
  const { cover, beliefs, combat } = world.components;
  return scoreCover(
    world,
    agent,
    wish,
    held < 0 ? there.read(beliefs, combat.slot[agent]) : there.read(cover.watch, agent),
  );
}

export function scoreCover(
  world: World,
  agent: number,
  asked: CoverWish,
  against: Spot,
): { point: number; factors: number[] }[] {
  const wish = { ...asked, stay: asked.stay ?? 0 };
  const usable: { point: number; factors: number[] }[] = [];
  for (const point of nearby.slice(0, beginSearch(world, agent, wish, against))) {
    if (!scoreByPosition(world, agent, wish, point) || !scoreBySight(world, agent, wish, point)) continue;
    if (isHandy(world, agent, wish, point)) usable.push({ point, factors: [...factors] });
  }
  return usable;
}
