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
