import { Vec3 } from '../core/vec3.ts';
import { isBlocked } from './barriers.ts';
import type { Hazards } from './hazards.ts';
import type { Level, Open } from './level.ts';
import { costOfLink, type LinkCosts } from './links.ts';
import type { Corridor } from './routing/corridor.ts';
import { Request } from './routing/request.ts';
import { type Router, routerFor } from './routing/router.ts';
import type { Crossings } from './routing/search.ts';
import { dropToFloor } from './surface.ts';

/** Far more than a path needs; it only keeps rounding from sending one to and fro for ever. */
const SHORT_CUTS_AN_EDGE = 4;

/** A reusable request for a path, and its answer. Its arrays are replaced when a path outgrows them. */
export class Path {
  from = new Vec3();
  to = new Vec3();
  fromPolygon = -1;
  toPolygon = -1;
  /** 1 for each door not to use. Any other door is used, open or shut. */
  barred: Uint8Array | null = null;
  /** An eye: the path prefers ground that it cannot see. */
  avoid: Vec3 | null = null;
  /** Ground that the path goes round, where that costs less than its toll. */
  hazards: Hazards | null = null;
  /** The barriers as the walker takes them to be. It goes round present obstacles; shut doors only hide it from `avoid`. */
  doorOpen: Open = null;
  /** The kinds of link that it may take, and their costs. With none it only walks. */
  linkCosts: LinkCosts | null = null;
  /** It asks only whether there is a way, which takes no search. The answer has no corners, doors or cost. */
  isTrial = false;

  count = 0;
  /** x, y and z of each corner, without the start and with the goal. Both ends of a link are corners. */
  corners = new Float64Array(3 * 32);
  /** Metres, those of links included. */
  length = 0;
  /** The length, with each link at its cost instead. */
  cost = 0;
  doorCount = 0;
  /** The doors on the way, in order. */
  doors = new Int32Array(32);
  obstacleCount = 0;
  /** The obstacles, in order, that would bar the way were they present. */
  obstacles = new Int32Array(8);
  linkCount = 0;
  /** The links on the way, in order. */
  links = new Int32Array(8);
  /** The corner at which each link starts. It lands at the next. */
  linkCorners = new Int32Array(8);
  /** 1 for each link that is taken from its `to` end. */
  linkReversed = new Int32Array(8);

  between(from: Vec3 & { polygon: number }, to: Vec3 & { polygon: number }): void {
    this.from.copy(from);
    this.to.copy(to);
    this.fromPolygon = from.polygon;
    this.toPolygon = to.polygon;
  }
}

const request = new Request();
const corner = new Vec3();
const previous = new Vec3();

function withItem(list: Int32Array<ArrayBuffer>, index: number, item: number): Int32Array<ArrayBuffer> {
  let longer = list;
  if (index === list.length) {
    longer = new Int32Array(index * 2);
    longer.set(list);
  }
  longer[index] = item;
  return longer;
}

function addCorner(path: Path, point: Vec3): void {
  const at = path.count++ * 3;
  if (at === path.corners.length) {
    const { corners } = path;
    path.corners = new Float64Array(at * 2);
    path.corners.set(corners);
  }
  path.corners[at] = point.x;
  path.corners[at + 1] = point.y;
  path.corners[at + 2] = point.z;
}

function addCorners(level: Level, corridor: Corridor, path: Path): void {
  const { edges, neighbour } = level.nav;
  const { bendCount } = corridor;
  previous.copy(request.from);
  for (let bend = 0; bend <= bendCount; bend++) {
    if (bend < bendCount) {
      corner.x = edges[corridor.bendVertex[bend]];
      corner.z = edges[corridor.bendVertex[bend] + 1];
      dropToFloor(level, neighbour[corridor.edges[corridor.bendPlace[bend]]], corner);
    } else {
      corner.copy(request.to);
    }
    const dx = corner.x - previous.x;
    const dy = corner.y - previous.y;
    const dz = corner.z - previous.z;
    const metres = Math.sqrt(dx * dx + dy * dy + dz * dz);
    path.length += metres;
    path.cost += metres;
    addCorner(path, corner);
    previous.copy(corner);
  }
}

function addBarrier({ sight: { doorCount } }: Level, path: Path, barrier: number): void {
  if (barrier < doorCount) {
    if (path.doorCount > 0 && path.doors[path.doorCount - 1] === barrier) return;
    path.doors = withItem(path.doors, path.doorCount++, barrier);
    return;
  }
  for (let i = 0; i < path.obstacleCount; i++) if (path.obstacles[i] === barrier - doorCount) return;
  path.obstacles = withItem(path.obstacles, path.obstacleCount++, barrier - doorCount);
}

/** Adds the way on foot between the ends of `request`, if there is one. */
function addWalk(level: Level, router: Router, path: Path): boolean {
  if (!router.findCorridor(request)) return false;
  const { corridor } = router;
  // A path that hides bends in the open on purpose.
  const shortCuts = request.avoid === null && request.hazards === null ? SHORT_CUTS_AN_EDGE * corridor.count : 0;
  corridor.pullTight(request.from, request.to, shortCuts, request.barred);
  addCorners(level, corridor, path);
  const { gate, firstBarrier, gateBarriers } = level.nav;
  for (let place = 0; place < corridor.count; place++) {
    const passed = gate[corridor.edges[place]];
    if (passed < 0) continue;
    for (let part = firstBarrier[passed]; part < firstBarrier[passed + 1]; part++)
      addBarrier(level, path, gateBarriers[part]);
  }
  return true;
}

/** Empties the answer, and asks for the whole way. */
function restart(path: Path): void {
  path.count = path.doorCount = path.obstacleCount = path.linkCount = 0;
  path.length = path.cost = 0;
  request.from.copy(path.from);
  request.fromPolygon = path.fromPolygon;
  aimAtGoal(path);
}

function aimAtGoal({ to, toPolygon }: Path): void {
  request.to.copy(to);
  request.toPolygon = toPolygon;
}

/** Writes the way that takes the links among these crossings. The search has shown that each walk between is possible. */
function writeThroughLinks(level: Level, router: Router, crossings: Crossings, path: Path, costs: LinkCosts): void {
  restart(path);
  for (let place = 0; place < crossings.count; place++) {
    if (crossings.edges[place] >= 0) continue;
    const index = ~crossings.edges[place] >> 1;
    const reversed = ~crossings.edges[place] & 1;
    const link = level.links[index];
    request.to.load(reversed ? link.to : link.from);
    request.toPolygon = reversed ? link.toPolygon : link.fromPolygon;
    addWalk(level, router, path);
    path.links = withItem(path.links, path.linkCount, index);
    path.linkReversed = withItem(path.linkReversed, path.linkCount, reversed);
    path.linkCorners = withItem(path.linkCorners, path.linkCount++, path.count - 1);
    for (const barrier of link.barriers) addBarrier(level, path, barrier);
    path.length += link.length;
    path.cost += costOfLink(link, costs, request.open);
    addCorner(path, request.from.load(reversed ? link.from : link.to));
    request.fromPolygon = reversed ? link.fromPolygon : link.toPolygon;
  }
  aimAtGoal(path);
  addWalk(level, router, path);
}

/** The least that any way by a link could cost: straight to it, over it, and straight on. */
function leastCostByLink({ links }: Level, { from, to, doorOpen }: Path, costs: LinkCosts): number {
  let least = Infinity;
  for (const link of links) {
    const cost = costOfLink(link, costs, doorOpen);
    for (let reversed = 0; reversed < (link.kind === 'drop' ? 1 : 2) && cost < least; reversed++) {
      const start = reversed ? link.to : link.from;
      const end = reversed ? link.from : link.to;
      const before = Math.sqrt((start[0] - from.x) * (start[0] - from.x) + (start[2] - from.z) * (start[2] - from.z));
      const after = Math.sqrt((end[0] - to.x) * (end[0] - to.x) + (end[2] - to.z) * (end[2] - to.z));
      least = Math.min(least, before + cost + after);
    }
  }
  return least;
}

/** Replaces the walk in `path`, if there is one, with a way by links if that is cheaper. False if there is neither. */
function tryLinks(level: Level, router: Router, path: Path, costs: LinkCosts, canWalk: boolean): boolean {
  // The cost of a way that hides is not its length, so there the search alone decides.
  const toBeat = canWalk && path.avoid === null && path.hazards === null ? path.cost : Infinity;
  if (canWalk ? leastCostByLink(level, path, costs) >= toBeat : !router.connects(request, costs)) return canWalk;
  const crossings = router.findCrossings(request, costs);
  if (!crossings?.edges.subarray(0, crossings.count).some((edge) => edge < 0)) return canWalk;
  writeThroughLinks(level, router, crossings, path, costs);
  if (path.cost < toBeat) return true;
  restart(path);
  return addWalk(level, router, path);
}

/**
 * Answers a request whose ends are on their polygons, as `locate` and `slide` leave them. There are no partial paths,
 * and none to ground that an obstacle has taken.
 */
export function findPath(level: Level, path: Path): 'complete' | 'failed' {
  const { island } = level.nav;
  const { fromPolygon, toPolygon, doorOpen, linkCosts } = path;
  restart(path);
  if (fromPolygon < 0 || toPolygon < 0 || island[fromPolygon] !== island[toPolygon]) return 'failed';
  if (isBlocked(level, doorOpen, toPolygon)) return 'failed';
  const router = routerFor(level);
  request.barred = router.barGates(path.barred, doorOpen);
  request.avoid = path.avoid;
  request.hazards = path.hazards;
  request.open = doorOpen;
  if (path.isTrial) return router.connects(request, linkCosts) ? 'complete' : 'failed';
  const canWalk = addWalk(level, router, path);
  const isFound =
    linkCosts === null || level.links.length === 0 ? canWalk : tryLinks(level, router, path, linkCosts, canWalk);
  return isFound ? 'complete' : 'failed';
}
