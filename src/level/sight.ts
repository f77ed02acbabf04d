import { Vec3 } from '../core/vec3.ts';
import { type CellGrid, cellAt } from './cell-grid.ts';
import { type Open, type Sight, type Solids, TRIANGLE_STRIDE, TURN_STRIDE } from './level.ts';

/** Triangles are this much of their size larger than drawn, so that rounding opens no crack between neighbours. */
const OVERLAP = 1e-9;

/** The last hit: its grid item and, if it was the nearest, how far along the segment. */
const hit = { fraction: 0.5, item: 0 };

/** What a trace looks for: anything opaque, anything at all, or the nearest thing. */
const [OPAQUE, ANY, NEAREST] = [0, 1, 2];

/** How far along the last segment that crossed a turned box it went in. */
const entered = { fraction: 0.5 };

export function isTurned({ turns }: Sight, box: number): boolean {
  return turns.length > 0 && turns[box * TURN_STRIDE + 4] > 0;
}

/** The test of `trace` for a box, in the box's own frame. */
function crossesTurned({ boxes, turns }: Sight, box: number, from: Vec3, to: Vec3): boolean {
  const at = box * TURN_STRIDE;
  const cos = turns[at + 2];
  const sin = turns[at + 3];
  const along = (from.x - turns[at]) * cos + (from.z - turns[at + 1]) * sin;
  const across = (from.z - turns[at + 1]) * cos - (from.x - turns[at]) * sin;
  const perAlong = 1 / ((to.x - from.x) * cos + (to.z - from.z) * sin);
  const perAcross = 1 / ((to.z - from.z) * cos - (to.x - from.x) * sin);
  const perY = 1 / (to.y - from.y);
  const halfLength = perAlong < 0 ? -turns[at + 4] : turns[at + 4];
  const halfWidth = perAcross < 0 ? -turns[at + 5] : turns[at + 5];
  const nearAlong = (-halfLength - along) * perAlong;
  const nearAcross = (-halfWidth - across) * perAcross;
  const nearY = (boxes[box * 6 + (perY < 0 ? 4 : 1)] - from.y) * perY;
  let near = 0;
  if (nearAlong > near) near = nearAlong;
  if (nearAcross > near) near = nearAcross;
  if (nearY > near) near = nearY;
  entered.fraction = near;
  const farY = (boxes[box * 6 + (perY < 0 ? 1 : 4)] - from.y) * perY;
  return !(
    near > 1 ||
    near > farY ||
    near > (halfLength - along) * perAlong ||
    near > (halfWidth - across) * perAcross
  );
}

/** Walks the cells along a segment. Touching counts as hitting, which seals seams. */
function trace(sight: Sight, grid: CellGrid, open: Open, from: Vec3, to: Vec3, wanted: number): boolean {
  const { boxes, triangles, barrierCount } = sight;
  const nearest = wanted === NEAREST;
  const { start, items, cellSize, countX, countY, countZ } = grid;
  const fromX = from.x;
  const fromY = from.y;
  const fromZ = from.z;
  const dx = to.x - fromX;
  const dy = to.y - fromY;
  const dz = to.z - fromZ;
  // Along an axis that the segment does not move on these are infinite, and the tests below ignore the NaNs that follow.
  const perX = 1 / dx;
  const perY = 1 / dy;
  const perZ = 1 / dz;
  const backX = +(perX < 0);
  const backY = +(perY < 0);
  const backZ = +(perZ < 0);
  const gridX = fromX - grid.minX;
  const gridY = fromY - grid.minY;
  const gridZ = fromZ - grid.minZ;

  let entry = 0;
  const enterX = (backX * countX * cellSize - gridX) * perX;
  const enterY = (backY * countY * cellSize - gridY) * perY;
  const enterZ = (backZ * countZ * cellSize - gridZ) * perZ;
  if (enterX > entry) entry = enterX;
  if (enterY > entry) entry = enterY;
  if (enterZ > entry) entry = enterZ;
  if (entry > 1) return false;

  const perCell = 1 / cellSize;
  let x = cellAt((gridX + dx * entry) * perCell, countX);
  let y = cellAt((gridY + dy * entry) * perCell, countY);
  let z = cellAt((gridZ + dz * entry) * perCell, countZ);
  let leaveX = dx === 0 ? 2 : ((x + 1 - backX) * cellSize - gridX) * perX;
  let leaveY = dy === 0 ? 2 : ((y + 1 - backY) * cellSize - gridY) * perY;
  let leaveZ = dz === 0 ? 2 : ((z + 1 - backZ) * cellSize - gridZ) * perZ;
  let limit = 1;
  let found = false;

  for (;;) {
    const cell = (y * countZ + z) * countX + x;
    for (let slot = start[cell], end = start[cell + 1]; slot < end; slot++) {
      const item = items[slot];
      let near = 0;
      if (item >= 0) {
        const at = item * 6;
        const nearY = (boxes[at + 1 + 3 * backY] - fromY) * perY;
        const farY = (boxes[at + 4 - 3 * backY] - fromY) * perY;
        if (nearY > limit || farY < 0) continue;
        const nearX = (boxes[at + 3 * backX] - fromX) * perX;
        const farX = (boxes[at + 3 - 3 * backX] - fromX) * perX;
        const nearZ = (boxes[at + 2 + 3 * backZ] - fromZ) * perZ;
        const farZ = (boxes[at + 5 - 3 * backZ] - fromZ) * perZ;
        // One branch for all the comparisons: each alone is a coin toss that the processor cannot predict.
        const crossed = +(nearX > farZ) | +(nearZ > farX) | +(nearX > farY) | +(nearY > farX);
        const beyond = +(nearX > limit) | +(nearZ > limit) | +(farX < 0) | +(farZ < 0);
        if (crossed | beyond | +(nearZ > farY) | +(nearY > farZ)) continue;
        if (item < barrierCount && (open === null || open[item] !== 0 || (wanted === OPAQUE && sight.glass[item])))
          continue;
        if (isTurned(sight, item)) {
          if (!crossesTurned(sight, item, from, to) || entered.fraction > limit) continue;
          near = entered.fraction;
        }
        hit.item = item;
        if (!nearest) return true;
        if (nearX > near) near = nearX;
        if (nearY > near) near = nearY;
        if (nearZ > near) near = nearZ;
      } else if (~item * TRIANGLE_STRIDE >= triangles.length) {
        const nearestSoFar = hit.item;
        if (!trace(sight, sight.finerGrids[~item - triangles.length / TRIANGLE_STRIDE], open, from, to, wanted))
          continue;
        if (!nearest) return true;
        if (hit.fraction > limit) hit.item = nearestSoFar;
        near = Math.min(hit.fraction, limit);
      } else {
        const at = ~item * TRIANGLE_STRIDE;
        const depth = triangles[at + 3] - triangles[at] * fromX - triangles[at + 1] * fromY - triangles[at + 2] * fromZ;
        near = depth / (triangles[at] * dx + triangles[at + 1] * dy + triangles[at + 2] * dz);
        if (!(+(near >= 0) & +(near <= limit))) continue;
        const hitX = fromX + dx * near;
        const hitY = fromY + dy * near;
        const hitZ = fromZ + dz * near;
        const u = triangles[at + 4] * hitX + triangles[at + 5] * hitY + triangles[at + 6] * hitZ - triangles[at + 7];
        const v = triangles[at + 8] * hitX + triangles[at + 9] * hitY + triangles[at + 10] * hitZ - triangles[at + 11];
        if (+(u < -OVERLAP) | +(v < -OVERLAP) | +(u + v > 1 + OVERLAP)) continue;
        hit.item = item;
        if (!nearest) return true;
      }
      limit = near;
      found = true;
      hit.fraction = near;
    }

    if (leaveX <= leaveZ && leaveX <= leaveY) {
      x += 1 - 2 * backX;
      if (leaveX > limit || x < 0 || x >= countX) return found;
      leaveX += cellSize * Math.abs(perX);
    } else if (leaveZ <= leaveY) {
      z += 1 - 2 * backZ;
      if (leaveZ > limit || z < 0 || z >= countZ) return found;
      leaveZ += cellSize * Math.abs(perZ);
    } else {
      y += 1 - 2 * backY;
      if (leaveY > limit || y < 0 || y >= countY) return found;
      leaveY += cellSize * Math.abs(perY);
    }
  }
}

/** The box that last hid anything, in whichever level. Lines come in bundles, so it often hides the next one too. */
let lastBlocker = -1;

/** Whether an eye at one point sees the other. It sees through glass. */
export function isClear({ sight }: Solids, open: Open, from: Vec3, to: Vec3): boolean {
  const isFixed = lastBlocker >= sight.barrierCount && lastBlocker * 6 < sight.boxes.length;
  if (isFixed && meetsBox(sight, lastBlocker, from, to)) return false;
  if (!trace(sight, sight.grid, open, from, to, OPAQUE)) return true;
  lastBlocker = hit.item;
  return false;
}

/** Whether nothing at all, glass included, lies between two points: the test for hands, shots, blasts and sound. */
export function isUnobstructed({ sight }: Solids, open: Open, from: Vec3, to: Vec3): boolean {
  return !trace(sight, sight.grid, open, from, to, ANY);
}

/** Metres: far more than rounding. */
export const GRAZING = 1e-6;

/** The separating-axis test, which needs no division. It leaves lines that only graze to `trace`, so the two agree. */
function meetsBox(sight: Sight, box: number, from: Vec3, to: Vec3): boolean {
  const { boxes } = sight;
  const halfX = (to.x - from.x) / 2;
  const halfY = (to.y - from.y) / 2;
  const halfZ = (to.z - from.z) / 2;
  const reachX = Math.abs(halfX);
  const reachY = Math.abs(halfY);
  const reachZ = Math.abs(halfZ);
  const at = box * 6;
  const sizeX = (boxes[at + 3] - boxes[at]) / 2 - GRAZING;
  const sizeY = (boxes[at + 4] - boxes[at + 1]) / 2 - GRAZING;
  const sizeZ = (boxes[at + 5] - boxes[at + 2]) / 2 - GRAZING;
  const x = from.x + halfX - (boxes[at] + boxes[at + 3]) / 2;
  const y = from.y + halfY - (boxes[at + 1] + boxes[at + 4]) / 2;
  const z = from.z + halfZ - (boxes[at + 2] + boxes[at + 5]) / 2;
  const apart =
    +(Math.abs(x) >= sizeX + reachX) |
    +(Math.abs(y) >= sizeY + reachY) |
    +(Math.abs(z) >= sizeZ + reachZ) |
    +(Math.abs(z * halfX - x * halfZ) > sizeX * reachZ + sizeZ * reachX) |
    +(Math.abs(y * halfZ - z * halfY) > sizeY * reachZ + sizeZ * reachY) |
    +(Math.abs(x * halfY - y * halfX) > sizeX * reachY + sizeY * reachX);
  return !apart && (!isTurned(sight, box) || crossesTurned(sight, box, from, to));
}

/** An eye keeps a box for each of this many lines, and then the few that last blocked any. */
const LINES = 16;
const LATEST = 4;
export const SUSPECTS = LINES + LATEST;

/**
 * `isClear` for an eye that looks again and again. It first tries the boxes that last blocked that eye, which it keeps
 * in `suspects` from index `first` on; zeroes will do to begin with. `line` is any number that tells its targets apart.
 */
export function isClearOf(
  { sight }: Solids,
  open: Open,
  from: Vec3,
  to: Vec3,
  suspects: Int32Array,
  first: number,
  line = 0,
): boolean {
  const own = first + (line & (LINES - 1));
  const latest = first + LINES;
  const last = suspects[own];
  if (last > 0 && meetsBox(sight, last - 1, from, to)) return false;
  let suspect = 0;
  let place = 0;
  // A line that was clear is most likely clear still.
  for (; last !== ~line && place < LATEST; place++) {
    const other = suspects[latest + place];
    if (other === 0 || other === last || !meetsBox(sight, other - 1, from, to)) continue;
    suspect = other;
    break;
  }
  if (suspect === 0) {
    const isHidden = trace(sight, sight.grid, open, from, to, OPAQUE);
    // Barriers go, and a triangle hides too little to be worth remembering.
    if (!isHidden || hit.item < sight.barrierCount) {
      suspects[own] = ~line;
      return !isHidden;
    }
    suspect = hit.item + 1;
    place = LATEST - 1;
  }
  for (; place > 0; place--) suspects[latest + place] = suspects[latest + place - 1];
  suspects[own] = suspects[latest] = suspect;
  return false;
}

/** The fixed box that hid this line when `isClearOf` last tried it, or a negative number. */
export const blockerOf = (suspects: Int32Array, first: number, line: number): number =>
  suspects[first + (line & (LINES - 1))] - 1;

/** Whether something, glass included, lies between two points; if so, `to` is moved back to the nearest hit. */
export function castRay({ sight }: Solids, open: Open, from: Vec3, to: Vec3): boolean {
  if (!trace(sight, sight.grid, open, from, to, NEAREST)) return false;
  to.x = from.x + (to.x - from.x) * hit.fraction;
  to.y = from.y + (to.y - from.y) * hit.fraction;
  to.z = from.z + (to.z - from.z) * hit.fraction;
  return true;
}

const inFrame = new Vec3();

/** Sets `out` to the normal of the face of a box that a point on it lies nearest to, of those that face `from`. */
function readFace(sight: Sight, box: number, from: Vec3, point: Vec3, out: Vec3): void {
  const { boxes, turns } = sight;
  const at = box * 6;
  const turned = isTurned(sight, box);
  const cos = turned ? turns[box * TURN_STRIDE + 2] : 1;
  const sin = turned ? turns[box * TURN_STRIDE + 3] : 0;
  const x = point.x - (boxes[at] + boxes[at + 3]) / 2;
  const z = point.z - (boxes[at + 2] + boxes[at + 5]) / 2;
  inFrame.x = (from.x - point.x) * cos + (from.z - point.z) * sin < 0 ? -1 : 1;
  inFrame.y = from.y < point.y ? -1 : 1;
  inFrame.z = (from.z - point.z) * cos - (from.x - point.x) * sin < 0 ? -1 : 1;
  const halfLength = turned ? turns[box * TURN_STRIDE + 4] : (boxes[at + 3] - boxes[at]) / 2;
  const halfWidth = turned ? turns[box * TURN_STRIDE + 5] : (boxes[at + 5] - boxes[at + 2]) / 2;
  const toEnd = halfLength - inFrame.x * (x * cos + z * sin);
  const toSide = halfWidth - inFrame.z * (z * cos - x * sin);
  const toLid = inFrame.y > 0 ? boxes[at + 4] - point.y : point.y - boxes[at + 1];
  const least = Math.min(toEnd, toSide, toLid);
  const end = toLid !== least && toEnd === least ? inFrame.x : 0;
  const side = toLid !== least && end === 0 ? inFrame.z : 0;
  out.x = end * cos - side * sin;
  out.y = toLid === least ? inFrame.y : 0;
  out.z = side * cos + end * sin;
}

/** `castRay` that also sets `normal` to the unit normal of what it met, on the side of `from`. */
export function castBounce(level: Solids, open: Open, from: Vec3, to: Vec3, normal: Vec3): boolean {
  if (!castRay(level, open, from, to)) return false;
  if (hit.item >= 0) readFace(level.sight, hit.item, from, to, normal);
  else {
    const { triangles } = level.sight;
    const at = ~hit.item * TRIANGLE_STRIDE;
    const [x, y, z] = [triangles[at], triangles[at + 1], triangles[at + 2]];
    const scale =
      (x * from.x + y * from.y + z * from.z < triangles[at + 3] ? -1 : 1) / Math.sqrt(x * x + y * y + z * z);
    normal.x = x * scale;
    normal.y = y * scale;
    normal.z = z * scale;
  }
  return true;
}

export const HIT_NOTHING = -2;
export const HIT_FIXED = -1;

/** `castRay` that tells what it met: an index into the level's obstacles, `HIT_FIXED` or `HIT_NOTHING`. */
export function castShot(level: Solids, open: Open, from: Vec3, to: Vec3): number {
  if (!castRay(level, open, from, to)) return HIT_NOTHING;
  const { doorCount, barrierCount } = level.sight;
  return hit.item >= doorCount && hit.item < barrierCount ? hit.item - doorCount : HIT_FIXED;
}

const PROBE_LENGTH = 1000;
const PROBES = [new Vec3(1, 0, 0), new Vec3(-1, 0, 0), new Vec3(0, 0, 1), new Vec3(0, 0, -1), new Vec3(0, 1, 0)];
const probeEnd = new Vec3();

/** Whether a point is in a box, or sees the backs of triangles all round. One probe may meet an overlapping solid. */
export function isEnclosed({ sight }: Solids, point: Vec3): boolean {
  if (trace(sight, sight.grid, null, point, point, ANY)) return true;
  if (sight.triangles.length === 0) return false;
  let backs = 0;
  for (const probe of PROBES) {
    probeEnd.x = point.x + probe.x * PROBE_LENGTH;
    probeEnd.y = point.y + probe.y * PROBE_LENGTH;
    probeEnd.z = point.z + probe.z * PROBE_LENGTH;
    if (!trace(sight, sight.grid, null, point, probeEnd, NEAREST) || hit.item >= 0) continue;
    const at = ~hit.item * TRIANGLE_STRIDE;
    const { triangles } = sight;
    if (triangles[at] * probe.x + triangles[at + 1] * probe.y + triangles[at + 2] * probe.z > 0) backs++;
  }
  return backs >= PROBES.length - 1;
}
