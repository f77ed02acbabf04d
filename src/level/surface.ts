import { EYE_HEIGHT, STEP_HEIGHT } from '../core/units.ts';
import { Vec3 } from '../core/vec3.ts';
import { isBlocked, isGateShut } from './barriers.ts';
import { cellAt } from './cell-grid.ts';
import { EDGE_STRIDE, type Ground, type NavMesh, nextEdge, type Open, previousEdge } from './level.ts';
import { castRay, isClear, isEnclosed } from './sight.ts';

/** Metres by which a point may be outside a polygon and still count as on it. */
const TOLERANCE = 1e-7;
const AT_CORNER = 1e-6;
/** How far above or below a floor feet may be and still be on it. */
export const FOOTING = STEP_HEIGHT + 0.05;
/** Ground above a point counts as this many times farther, so that the floor beside a desk wins over its top. */
const CLIMB_PENALTY = 4;
const MAX_DEFLECTIONS = 3;

const rayFrom = new Vec3();
const rayTo = new Vec3();

/** Puts a point of a polygon on the real floor. */
export function dropToFloor(level: Ground, polygon: number, point: Vec3): void {
  const low = level.nav.lowY[polygon];
  const high = level.nav.highY[polygon];
  point.y = low;
  if (low === high) return;
  rayFrom.copy(point).y = high + FOOTING;
  rayTo.copy(point).y = low - FOOTING;
  // Rounding to micrometres gives back a box's top as it was written; adding zero mends a -0.
  if (castRay(level, null, rayFrom, rayTo)) point.y = Math.round(rayTo.y * 1e6) / 1e6 + 0;
}

function contains({ edges, firstEdge }: NavMesh, polygon: number, point: Vec3): boolean {
  const end = firstEdge[polygon + 1] * EDGE_STRIDE;
  for (let at = firstEdge[polygon] * EDGE_STRIDE; at < end; at += EDGE_STRIDE) {
    if ((point.x - edges[at]) * edges[at + 4] + (point.z - edges[at + 1]) * edges[at + 5] > TOLERANCE) return false;
  }
  return true;
}

/** Moves a point, in x and z, to the nearest point of an edge. */
export function clampToEdge({ edges }: NavMesh, edge: number, point: Vec3): void {
  const at = edge * EDGE_STRIDE;
  const dx = edges[at + 2] - edges[at];
  const dz = edges[at + 3] - edges[at + 1];
  const along = ((point.x - edges[at]) * dx + (point.z - edges[at + 1]) * dz) / (dx * dx + dz * dz);
  const clamped = Math.max(0, Math.min(along, 1));
  point.x = edges[at] + dx * clamped;
  point.z = edges[at + 1] + dz * clamped;
}

const onEdge = new Vec3();

function nearestOnPolygon(nav: NavMesh, polygon: number, point: Vec3, out: Vec3): void {
  out.copy(point);
  if (contains(nav, polygon, point)) return;
  let least = Infinity;
  for (let edge = nav.firstEdge[polygon]; edge < nav.firstEdge[polygon + 1]; edge++) {
    clampToEdge(nav, edge, onEdge.copy(point));
    const squared = (onEdge.x - point.x) * (onEdge.x - point.x) + (onEdge.z - point.z) * (onEdge.z - point.z);
    if (squared >= least) continue;
    least = squared;
    out.copy(onEdge);
  }
}

const candidate = new Vec3();
const best = new Vec3();

/** Moves a point that is beside or above a polygon onto it. */
export function clampToPolygon(level: Ground, polygon: number, point: Vec3): void {
  nearestOnPolygon(level.nav, polygon, point, candidate);
  dropToFloor(level, polygon, point.copy(candidate));
}

/** The polygon that feet at this point stand on, or -1. Leaves the point on its floor in `candidate`. */
function polygonUnder(level: Ground, point: Vec3): number {
  const { nav } = level;
  const { grid } = nav;
  const row = cellAt((point.z - grid.minZ) / grid.cellSize, grid.countZ);
  const cell = row * grid.countX + cellAt((point.x - grid.minX) / grid.cellSize, grid.countX);
  for (let slot = grid.start[cell]; slot < grid.start[cell + 1]; slot++) {
    const polygon = grid.items[slot];
    if (point.y < nav.lowY[polygon] - FOOTING || point.y > nav.highY[polygon] + FOOTING) continue;
    if (!contains(nav, polygon, point)) continue;
    dropToFloor(level, polygon, candidate.copy(point));
    if (Math.abs(candidate.y - point.y) <= FOOTING) return polygon;
  }
  return -1;
}

function isWalledOff(level: Ground, point: Vec3, ground: Vec3): boolean {
  rayFrom.copy(point).y = ground.y + EYE_HEIGHT;
  rayTo.copy(ground).y = rayFrom.y;
  return !isClear(level, null, rayFrom, rayTo) && !isEnclosed(level, rayFrom);
}

/**
 * Moves a point to the nearest walkable ground within `reach` metres and returns its polygon, or returns -1.
 * It never moves a point through a wall, but does move one out of a wall: `isInsideSolid` tells those apart. Ground
 * under an obstacle that `open` has present is not walkable; doors make no difference.
 */
export function locate(level: Ground, point: Vec3, reach: number, open: Open = null): number {
  const under = polygonUnder(level, point);
  if (under >= 0 && !isBlocked(level, open, under)) {
    point.y = candidate.y;
    return under;
  }
  let found = -1;
  const { nav } = level;
  const { minX, minZ, cellSize, countX, countZ, start, items } = nav.grid;
  const firstColumn = cellAt((point.x - reach - minX) / cellSize, countX);
  const lastColumn = cellAt((point.x + reach - minX) / cellSize, countX);
  const lastRow = cellAt((point.z + reach - minZ) / cellSize, countZ);
  let least = Infinity;
  for (let row = cellAt((point.z - reach - minZ) / cellSize, countZ); row <= lastRow; row++) {
    for (let slot = start[row * countX + firstColumn]; slot < start[row * countX + lastColumn + 1]; slot++) {
      const polygon = items[slot];
      if (nav.lowY[polygon] - point.y > reach + FOOTING || point.y - nav.highY[polygon] > reach + FOOTING) continue;
      if (isBlocked(level, open, polygon)) continue;
      nearestOnPolygon(nav, polygon, point, candidate);
      const aside =
        (candidate.x - point.x) * (candidate.x - point.x) + (candidate.z - point.z) * (candidate.z - point.z);
      if (aside > reach * reach || aside >= least) continue;
      dropToFloor(level, polygon, candidate);
      const rise = candidate.y - point.y;
      const vertical = rise > FOOTING ? rise * CLIMB_PENALTY : rise;
      const cost = aside + vertical * vertical;
      if (cost >= least || Math.abs(rise) > reach + FOOTING || isWalledOff(level, point, candidate)) continue;
      least = cost;
      found = polygon;
      best.copy(candidate);
    }
  }
  if (found >= 0) point.copy(best);
  return found;
}

/** Whether feet at this point would be in a wall or in anything else too tall to step onto. */
export function isInsideSolid(level: Ground, point: Vec3): boolean {
  if (polygonUnder(level, point) >= 0) return false;
  candidate.copy(point).y += FOOTING;
  return isEnclosed(level, candidate);
}

/** The edge that stopped the last walk, or -1 if it arrived. */
let stoppedBy = -1;
const position = new Vec3();
const corner = new Vec3();

function isWall(nav: NavMesh, open: Open, edge: number): boolean {
  return nav.neighbour[edge] < 0 || (nav.gate[edge] >= 0 && isGateShut(nav, open, nav.gate[edge]));
}

/**
 * A walk that meets a wall at its very end may only be rounding a corner, as paths do.
 * Returns the polygon on the corner's other side if the target is open from there, or else -1.
 */
function roundCorner(nav: NavMesh, open: Open, polygon: number, wall: number, target: Vec3): number {
  const { edges } = nav;
  const at = wall * EDGE_STRIDE;
  const isAtStart = Math.abs(corner.x - edges[at]) + Math.abs(corner.z - edges[at + 1]) < AT_CORNER;
  if (!isAtStart && Math.abs(corner.x - edges[at + 2]) + Math.abs(corner.z - edges[at + 3]) >= AT_CORNER) return -1;
  let around = polygon;
  let edge = wall;
  for (;;) {
    edge = isAtStart ? previousEdge(nav, around, edge) : nextEdge(nav, around, edge);
    if (isWall(nav, open, edge)) break;
    around = nav.neighbour[edge];
    edge = nav.twin[edge];
    if (around === polygon) return -1;
  }
  const normalX = edges[edge * EDGE_STRIDE + 4];
  const normalZ = edges[edge * EDGE_STRIDE + 5];
  const turn = edges[at + 4] * normalZ - edges[at + 5] * normalX;
  const juts = (isAtStart ? turn : -turn) > TOLERANCE;
  return juts && (target.x - corner.x) * normalX + (target.z - corner.z) * normalZ <= TOLERANCE ? around : -1;
}

/** Walks from `position` straight toward a target, as far as it can. Returns the polygon where `position` ends. */
function walk(nav: NavMesh, open: Open, startPolygon: number, target: Vec3): number {
  const { edges, firstEdge, neighbour } = nav;
  const dx = target.x - position.x;
  const dz = target.z - position.z;
  let polygon = startPolygon;
  for (let crossed = 0; ; crossed++) {
    let exit = -1;
    let exitX = 0;
    let exitZ = 0;
    let least = Infinity;
    for (let edge = firstEdge[polygon], end = firstEdge[polygon + 1]; edge < end; edge++) {
      const at = edge * EDGE_STRIDE;
      const normalX = edges[at + 4];
      const normalZ = edges[at + 5];
      const beyond = (target.x - edges[at]) * normalX + (target.z - edges[at + 1]) * normalZ;
      if (beyond <= TOLERANCE) continue;
      const closing = dx * normalX + dz * normalZ;
      const back = closing > beyond ? beyond / closing : 1;
      const x = target.x - dx * back;
      const z = target.z - dz * back;
      // The exit is the edge that the line meets between its ends. At a vertex, a way on wins over a wall.
      const before = (x - edges[at]) * normalZ - (z - edges[at + 1]) * normalX;
      const after = (z - edges[at + 3]) * normalX - (x - edges[at + 2]) * normalZ;
      const miss = Math.max(0, before, after) + (neighbour[edge] < 0 ? TOLERANCE : 0);
      if (miss >= least) continue;
      least = miss;
      exit = edge;
      exitX = x;
      exitZ = z;
    }
    stoppedBy = exit;
    if (exit < 0) {
      position.copy(target);
      return polygon;
    }
    let next = neighbour[exit];
    const isLost = crossed > nav.polygonCount;
    if (isLost || isWall(nav, open, exit)) {
      corner.x = exitX;
      corner.z = exitZ;
      clampToEdge(nav, exit, corner);
      next = isLost ? -1 : roundCorner(nav, open, polygon, exit, target);
    }
    if (next < 0) {
      position.copy(corner);
      return polygon;
    }
    polygon = next;
  }
}

/** Moves toward `to` along the surface, sliding on walls and barriers. Corrects `to` and returns its polygon. */
export function slide(level: Ground, open: Open, polygon: number, from: Vec3, to: Vec3): number {
  const { nav } = level;
  let reached = polygon;
  if (!contains(nav, polygon, to)) {
    const wishX = to.x - from.x;
    const wishZ = to.z - from.z;
    position.copy(from);
    for (let deflections = 0; deflections < MAX_DEFLECTIONS; deflections++) {
      reached = walk(nav, open, reached, to);
      if (stoppedBy < 0) break;
      const normalX = nav.edges[stoppedBy * EDGE_STRIDE + 4];
      const normalZ = nav.edges[stoppedBy * EDGE_STRIDE + 5];
      const into = (to.x - position.x) * normalX + (to.z - position.z) * normalZ;
      to.x -= into * normalX;
      to.z -= into * normalZ;
      if ((to.x - position.x) * wishX + (to.z - position.z) * wishZ <= 0) break;
    }
    to.copy(position);
  }
  dropToFloor(level, reached, to);
  return reached;
}

/** Whether a straight walk reaches `to`, on the storey that `to` is on. */
export function canWalkStraight(level: Ground, open: Open, polygon: number, from: Vec3, to: Vec3): boolean {
  const { nav } = level;
  position.copy(from);
  const reached = walk(nav, open, polygon, to);
  return stoppedBy < 0 && to.y > nav.lowY[reached] - 2 * FOOTING && to.y < nav.highY[reached] + 2 * FOOTING;
}

export function polygonCentre(level: Ground, polygon: number, out: Vec3): void {
  const { edges, firstEdge } = level.nav;
  let x = 0;
  let z = 0;
  for (let edge = firstEdge[polygon]; edge < firstEdge[polygon + 1]; edge++) {
    x += edges[edge * EDGE_STRIDE];
    z += edges[edge * EDGE_STRIDE + 1];
  }
  const count = firstEdge[polygon + 1] - firstEdge[polygon];
  out.x = x / count;
  out.z = z / count;
  dropToFloor(level, polygon, out);
}
