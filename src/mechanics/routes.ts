import { Pace, ROUTE_CORNERS, ROUTE_DOORS, RouteState } from '../components/codes.ts';
import { Spot } from '../components/spot.ts';
import type { World } from '../components/world.ts';
import { Vec3 } from '../core/vec3.ts';
import { Hazards } from '../level/hazards.ts';
import { Path } from '../level/path.ts';
import { isShutOut } from './claims.ts';
import { readKillZones } from './dangers.ts';
import { findPathFor, isPlain } from './ways.ts';

const direct = new Path();
const detour = new Path();
const start = new Spot();
const goal = new Spot();
let closed = new Uint8Array(0);
const killZones = new Hazards();
const legStart = new Vec3();
const legEnd = new Vec3();

function search(
  world: World,
  agent: number,
  path: Path,
  from: Spot,
  to: Spot,
  avoid: Vec3 | null,
  hazards: Hazards | null,
): boolean {
  path.between(from, to);
  path.avoid = avoid;
  path.hazards = hazards;
  return findPathFor(world, agent, path);
}

export function readCorner({ corners }: Path, corner: number, out: Vec3): Vec3 {
  out.x = corners[corner * 3];
  out.y = corners[corner * 3 + 1];
  out.z = corners[corner * 3 + 2];
  return out;
}

/** Moves `out` so many metres through the corners from `first` on, stopping at the last before `end`. */
function moveThrough(corners: Float64Array, first: number, end: number, metres: number, out: Vec3): Vec3 {
  for (let i = first, left = metres; i < end && left > 0; i++) {
    const dx = corners[i * 3] - out.x;
    const dz = corners[i * 3 + 2] - out.z;
    const leg = Math.sqrt(dx * dx + dz * dz);
    const share = leg > left ? left / leg : 1;
    out.x += dx * share;
    out.y += (corners[i * 3 + 1] - out.y) * share;
    out.z += dz * share;
    left -= leg;
  }
  return out;
}

/** Sets `out` to the point so many metres along the way, or to its end. */
export function readAlong(way: Path, metres: number, out: Vec3): Vec3 {
  return moveThrough(way.corners, 0, way.count, metres, out.copy(way.from));
}

/** Sets `out` to the point so many metres further along the agent's route, or to its last corner. */
export function readRouteAhead(world: World, agent: number, metres: number, out: Vec3): Vec3 {
  const { route, position } = world.components;
  const own = agent * ROUTE_CORNERS;
  out.copy(start.read(position, agent));
  return moveThrough(route.corners, own + route.next[agent], own + route.count[agent], metres, out);
}

export function countEntered(way: Path, hazards: Hazards): number {
  let entered = 0;
  legStart.copy(way.from);
  for (let i = 0; i < way.count; i++) {
    entered += hazards.entered(legStart, readCorner(way, i, legEnd));
    legStart.copy(legEnd);
  }
  return entered;
}

/** In metres, with its links, its breaches and the tolls of its hazards. */
export const costOfWay = (way: Path): number =>
  way.cost + (way.hazards ? way.hazards.toll * countEntered(way, way.hazards) : 0);

/** The way between two spots that uses no door marked in `barred`, or null. The next call reuses the result. */
export function findWayPast(world: World, agent: number, from: Spot, to: Spot, barred: Uint8Array): Path | null {
  detour.barred = barred;
  return search(world, agent, detour, from, to, null, null) ? detour : null;
}

function isShutOutOnWay(world: World, agent: number, way: Path): boolean {
  for (let i = 0; i < way.doorCount; i++) if (isShutOut(world, agent, world.doorways.entity[way.doors[i]])) return true;
  return false;
}

/** Marks the doors that the agent cannot pass at all, and with `locks` those that it would have to pick. */
function markClosed(world: World, agent: number, locks: boolean): Uint8Array {
  const { entity, barred } = world.doorways;
  if (closed.length !== entity.length) closed = new Uint8Array(entity.length);
  for (let i = 0; i < entity.length; i++)
    closed[i] = +((locks && barred[i] === 1) || isShutOut(world, agent, entity[i]));
  return closed;
}

/** The way that the agent would take between two spots, or null. The next call reuses the result. */
export function findWay(
  world: World,
  agent: number,
  from: Spot,
  to: Spot,
  avoid: Vec3 | null,
  hazards: Hazards | null = null,
): Path | null {
  direct.barred = null;
  if (to.polygon < 0 || !search(world, agent, direct, from, to, avoid, hazards)) return null;
  if (isShutOutOnWay(world, agent, direct)) {
    direct.barred = markClosed(world, agent, false);
    if (!search(world, agent, direct, from, to, avoid, hazards)) return null;
  }
  if (world.team.keys[world.components.role.team[agent]]) return direct;
  let picking = 0;
  for (let i = 0; i < direct.doorCount; i++) {
    const door = direct.doors[i];
    if (world.doorways.barred[door]) picking += world.scene.level.doors[door].lockTime ?? world.scene.lockTime;
  }
  if (picking === 0) return direct;
  detour.barred = markClosed(world, agent, true);
  const allowed = costOfWay(direct) + picking * world.tuning.movement.detour;
  return search(world, agent, detour, from, to, avoid, hazards) && costOfWay(detour) < allowed ? detour : direct;
}

/** The same, round the places where its squad has lost people to an enemy who is still there. */
export function findSafeWay(world: World, agent: number, from: Spot, to: Spot, avoid: Vec3 | null): Path | null {
  const way = findWay(world, agent, from, to, avoid);
  if (!way || readKillZones(world, world.components.role.squad[agent], killZones).count === 0) return way;
  const isSafest = countEntered(way, killZones) <= killZones.unavoidable(way.from, way.to);
  return isSafest ? way : findWay(world, agent, from, to, avoid, killZones);
}

function begin(world: World, agent: number, to: Spot): void {
  const { route } = world.components;
  to.write(route.goal, agent);
  route.state[agent] = RouteState.following;
  route.plannedAt[agent] = world.run.tick[0];
  route.next[agent] = route.hurdles[agent] = 0;
  route.stalled[agent] = 0;
  route.nearest[agent] = Number.MAX_VALUE;
}

/** Sends the agent to `to`, out of sight of `avoid` where it can. False if there is no way. */
export function planRoute(world: World, agent: number, to: Spot, avoid: Vec3 | null): boolean {
  const { route } = world.components;
  const path = findSafeWay(world, agent, start.read(world.components.position, agent), to, avoid);
  if (!path) return false;
  begin(world, agent, to);
  const count = Math.min(path.count, ROUTE_CORNERS);
  for (let i = 0; i < count * 3; i++) route.corners[agent * ROUTE_CORNERS * 3 + i] = path.corners[i];
  route.count[agent] = count;
  route.cut[agent] = count < path.count ? 1 : 0;
  route.doorCount[agent] = Math.min(path.doorCount, ROUTE_DOORS);
  for (let i = 0; i < route.doorCount[agent]; i++) route.doors[agent * ROUTE_DOORS + i] = path.doors[i];
  route.remaining[agent] = path.length;
  if (!isPlain(world)) for (const hook of world.game.hooks.takePath) hook(world, agent, path);
  return true;
}

/** Whether a shut door, a link or a breach lies ahead, so that a short route does not mean that the agent is near. */
export function isHinderedOnRoute(world: World, agent: number): boolean {
  const { route } = world.components;
  if (route.hurdles[agent] > 0) return true;
  const { doorways } = world;
  for (let i = 0; i < route.doorCount[agent]; i++)
    if (!doorways.open[route.doors[agent * ROUTE_DOORS + i]]) return true;
  return false;
}

export function replanRoute(world: World, agent: number): boolean {
  const stalled = world.components.route.stalled[agent];
  const found = planRoute(world, agent, goal.read(world.components.route.goal, agent), null);
  world.components.route.stalled[agent] = stalled;
  return found;
}

/** Sends the agent straight to a spot a step or two away. */
export function stepTo(world: World, agent: number, to: Spot): void {
  const { route } = world.components;
  begin(world, agent, to);
  const first = agent * ROUTE_CORNERS * 3;
  route.corners[first] = to.x;
  route.corners[first + 1] = to.y;
  route.corners[first + 2] = to.z;
  route.count[agent] = 1;
  route.cut[agent] = 0;
  route.doorCount[agent] = 0;
  route.remaining[agent] = 0;
}

export function setPace(world: World, agent: number, pace: number): void {
  const { route, body, intent } = world.components;
  if (pace === Pace.run) route.stride[agent] = body.runStride[agent];
  else if (pace === Pace.jog) route.stride[agent] = body.runStride[agent] * world.tuning.movement.jog;
  else route.stride[agent] = body.walkStride[agent] * (pace === Pace.creep ? world.tuning.movement.creep : 1);
  intent.crouch[agent] = pace === Pace.creep ? 1 : 0;
}
