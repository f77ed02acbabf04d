import { CROUCHED_EYE_HEIGHT, EYE_HEIGHT } from '../core/units.ts';
import { Vec3 } from '../core/vec3.ts';
import { isBlocked } from './barriers.ts';
import { cellAt } from './cell-grid.ts';
import type { Ground, Level, Open } from './level.ts';
import { isClear } from './sight.ts';
import { canWalkStraight, FOOTING } from './surface.ts';

// All in metres.
/** A solid must be this near to hide anyone, and this wide each side of them. */
const HIDING_REACH = 1;
const HALF_WIDTH = 0.12;
/** A line of fire must be open for this far. */
const FIRING_REACH = 2.5;
const HIDDEN_HEIGHTS = [FOOTING, CROUCHED_EYE_HEIGHT, EYE_HEIGHT];

/** One point of `Cover`. */
export interface CoverSpot {
  at: Vec3;
  peek: Vec3;
  polygon: number;
  normal: Vec3;
  low: boolean;
}

const eye = new Vec3();
const ahead = new Vec3();

/** Looks from `eye` along a normal. */
function isOpenAhead(level: Ground, open: Open, normal: Vec3, reach: number): boolean {
  ahead.copy(eye);
  ahead.x += normal.x * reach;
  ahead.z += normal.z * reach;
  return isClear(level, open, eye, ahead);
}

export function hides(level: Ground, open: Open, { at, normal, low }: CoverSpot): boolean {
  for (let i = 0; i < (low ? 4 : 6); i++) {
    const aside = i & 1 ? HALF_WIDTH : -HALF_WIDTH;
    eye.x = at.x - normal.z * aside;
    eye.y = at.y + HIDDEN_HEIGHTS[i >> 1];
    eye.z = at.z + normal.x * aside;
    if (isOpenAhead(level, open, normal, HIDING_REACH)) return false;
  }
  return true;
}

export function canFire(level: Ground, open: Open, { at, peek, polygon, normal, low }: CoverSpot): boolean {
  if (!low && !canWalkStraight(level, open, polygon, at, peek)) return false;
  eye.copy(peek).y += EYE_HEIGHT;
  return isOpenAhead(level, open, normal, FIRING_REACH);
}

export function isUsable(level: Ground, open: Open, spot: CoverSpot): boolean {
  return !isBlocked(level, open, spot.polygon) && hides(level, open, spot) && canFire(level, open, spot);
}

const tested: CoverSpot = { at: new Vec3(), peek: new Vec3(), polygon: 0, normal: new Vec3(), low: false };
let withDoorsOpen = new Uint8Array();

/** Whether a point is cover with the obstacles as they are. Doors make no difference, as they make none to the bake. */
export function isCoverNow(level: Level, open: Open, point: number): boolean {
  const { cover, sight } = level;
  if (!cover.nearObstacle[point]) return true;
  if (withDoorsOpen.length < sight.barrierCount) withDoorsOpen = new Uint8Array(sight.barrierCount);
  for (let barrier = 0; barrier < sight.barrierCount; barrier++) {
    withDoorsOpen[barrier] = +(barrier < sight.doorCount || open === null || open[barrier] !== 0);
  }
  const { at, peek, normal } = tested;
  at.x = cover.x[point];
  at.y = peek.y = cover.y[point];
  at.z = cover.z[point];
  peek.x = cover.peekX[point];
  peek.z = cover.peekZ[point];
  normal.x = cover.normalX[point];
  normal.z = cover.normalZ[point];
  tested.polygon = cover.polygon[point];
  tested.low = cover.low[point] === 1;
  return isUsable(level, withDoorsOpen, tested);
}

/**
 * Writes the points within `radius` metres that are cover with the obstacles as they are into `out`, as many as fit,
 * and returns how many it wrote.
 */
export function coverNear(level: Level, centre: Vec3, radius: number, out: Int32Array, open: Open = null): number {
  const { cover } = level;
  const isFixed = level.obstacles.length === 0;
  const { x, y, z } = cover;
  const { minX, minZ, cellSize, countX, countZ, start, items } = cover.grid;
  const firstColumn = cellAt((centre.x - radius - minX) / cellSize, countX);
  const lastColumn = cellAt((centre.x + radius - minX) / cellSize, countX);
  const lastRow = cellAt((centre.z + radius - minZ) / cellSize, countZ);
  let count = 0;
  for (let row = cellAt((centre.z - radius - minZ) / cellSize, countZ); row <= lastRow; row++) {
    const end = start[row * countX + lastColumn + 1];
    for (let slot = start[row * countX + firstColumn]; slot < end && count < out.length; slot++) {
      const point = items[slot];
      const dx = x[point] - centre.x;
      const dy = y[point] - centre.y;
      const dz = z[point] - centre.z;
      if (dx * dx + dy * dy + dz * dz <= radius * radius && (isFixed || isCoverNow(level, open, point)))
        out[count++] = point;
    }
  }
  return count;
}
