import type { Point } from './vec3.ts';

export interface Room {
  /** As the scene names it, or else `room 3`. */
  name: string;
  min: Point;
  max: Point;
}

/** Feet on a floor may be this far below its top. */
const SINKING = 0.3;

const areaOf = ({ min, max }: Room): number => (max[0] - min[0]) * (max[2] - min[2]);

/** The smallest room that holds the point, or null. */
export function findRoom(rooms: readonly Room[], [x, y, z]: Point): Room | null {
  let best: Room | null = null;
  for (const room of rooms) {
    const { min, max } = room;
    const inside =
      x >= min[0] && x <= max[0] && z >= min[2] && z <= max[2] && y >= min[1] - SINKING && y < max[1] - SINKING;
    if (inside && (!best || areaOf(room) < areaOf(best))) best = room;
  }
  return best;
}

/** Writes the least and greatest corners of a box round the point, inside which `findRoom` has one answer. */
export function regionAround(rooms: readonly Room[], point: Point, region: Float64Array): void {
  region.fill(-Infinity, 0, 3).fill(Infinity, 3);
  for (const { min, max } of rooms) {
    const low = (axis: number): number => min[axis] - (axis === 1 ? SINKING : 0);
    const high = (axis: number): number => max[axis] - (axis === 1 ? SINKING : 0);
    const gap = (axis: number): number => Math.max(low(axis) - point[axis], point[axis] - high(axis));
    // One side keeps the box out of a room. Height costs the least, since it seldom changes.
    const apart = gap(1) > 0 ? 1 : gap(0) > gap(2) ? 0 : 2;
    for (let axis = 0; axis < 3; axis++) {
      if (gap(apart) <= 0) {
        region[axis] = Math.max(region[axis], low(axis));
        region[axis + 3] = Math.min(region[axis + 3], high(axis));
      } else if (axis === apart && point[axis] < low(axis)) region[axis + 3] = Math.min(region[axis + 3], low(axis));
      else if (axis === apart) region[axis] = Math.max(region[axis], high(axis));
    }
  }
}
