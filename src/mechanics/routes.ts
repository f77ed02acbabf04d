import { Pace, ROUTE_CORNERS, ROUTE_DOORS, RouteState } from '../components/codes.ts';
import type { World } from '../components/world.ts';
import type { Vec3 } from '../core/vec3.ts';
import { findPath, Path } from '../level/path.ts';
import { Spot } from './places.ts';

/** A detour round a locked door is worth this many metres for each second that picking it would take. */
const DETOUR_PER_LOCK_SECOND = 4;
const JOG = 0.72;
const CREEP = 0.95;

const direct = new Path();
const detour = new Path();
const start = new Spot();
const goal = new Spot();

function search(world: World, path: Path, from: Spot, to: Spot, avoid: Vec3 | null): boolean {
  path.from.copy(from);
  path.to.copy(to);
  path.fromPolygon = from.polygon;
  path.toPolygon = to.polygon;
  path.avoid = avoid;
  path.doorOpen = world.door.open;
  return findPath(world.level, path) === 'complete';
}

/** The way that the agent would take between two spots, or null. The next call reuses the result. */
export function findWay(world: World, agent: number, from: Spot, to: Spot, avoid: Vec3 | null): Path | null {
  if (to.polygon < 0 || !search(world, direct, from, to, avoid)) return null;
  if (world.team.keys[world.role.team[agent]]) return direct;
  let locks = 0;
  for (let i = 0; i < direct.doorCount; i++) locks += world.door.barred[direct.doors[i]];
  if (locks === 0) return direct;
  detour.barred = world.door.barred;
  const allowed = direct.length + locks * world.scene.lockTime * DETOUR_PER_LOCK_SECOND;
  return search(world, detour, from, to, avoid) && detour.length < allowed ? detour : direct;
}

function begin({ route }: World, agent: number, to: Spot): void {
  to.write(route.goal, agent);
  route.state[agent] = RouteState.following;
  route.next[agent] = 0;
  route.stalled[agent] = 0;
  route.nearest[agent] = Number.MAX_VALUE;
}

/** Sends the agent to `to`, out of sight of `avoid` where it can. False if there is no way. */
export function planRoute(world: World, agent: number, to: Spot, avoid: Vec3 | null): boolean {
  const { route } = world;
  const path = findWay(world, agent, start.read(world.position, agent), to, avoid);
  if (!path) return false;
  begin(world, agent, to);
  const count = Math.min(path.count, ROUTE_CORNERS);
  for (let i = 0; i < count * 3; i++) route.corners[agent * ROUTE_CORNERS * 3 + i] = path.corners[i];
  route.count[agent] = count;
  route.cut[agent] = count < path.count ? 1 : 0;
  route.doorCount[agent] = Math.min(path.doorCount, ROUTE_DOORS);
  for (let i = 0; i < route.doorCount[agent]; i++) route.doors[agent * ROUTE_DOORS + i] = path.doors[i];
  route.remaining[agent] = path.length;
  return true;
}

export function isDoorShutOnRoute({ route, door }: World, agent: number): boolean {
  for (let i = 0; i < route.doorCount[agent]; i++) if (!door.open[route.doors[agent * ROUTE_DOORS + i]]) return true;
  return false;
}

export function replanRoute(world: World, agent: number): boolean {
  const stalled = world.route.stalled[agent];
  const found = planRoute(world, agent, goal.read(world.route.goal, agent), null);
  world.route.stalled[agent] = stalled;
  return found;
}

/** Sends the agent straight to a spot a step or two away. */
export function stepTo(world: World, agent: number, to: Spot): void {
  const { route } = world;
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

export function setPace({ route, body, intent }: World, agent: number, pace: number): void {
  if (pace === Pace.run) route.stride[agent] = body.runStride[agent];
  else if (pace === Pace.jog) route.stride[agent] = body.runStride[agent] * JOG;
  else route.stride[agent] = body.walkStride[agent] * (pace === Pace.creep ? CREEP : 1);
  intent.crouch[agent] = pace === Pace.creep ? 1 : 0;
}
