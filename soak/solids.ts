import type { Box, LevelGeometry } from '../src/core/geometry.ts';
import { DOOR_HEIGHT } from '../src/core/units.ts';
import type { Point } from '../src/core/vec3.ts';

// The reference for sight, shots and footing. It tries every box, and shares no code with the baked level.

/** Metres by which a line may graze a solid. */
const SKIN = 1e-6;
const HALF_LEAF = 0.03;

/** A box by its middle, half its size, and the heading of its x axis. */
interface Solid {
  middle: number[];
  half: number[];
  cos: number;
  sin: number;
  /** How far it reaches from its middle in x. */
  reach: number;
  /** Its place among the barriers, or -1 if it is always there. */
  barrier: number;
  glass: boolean;
}

function toSolid(
  { min, max, along: [cos, sin] = [1, 0], glass = false }: Box & { glass?: boolean },
  barrier: number,
): Solid {
  const half = min.map((low, axis) => (max[axis] - low) / 2);
  const reach = Math.abs(cos) * half[0] + Math.abs(sin) * half[2];
  return { middle: min.map((low, axis) => low + half[axis]), half, cos, sin, reach, barrier, glass };
}

function seenFrom({ middle, cos, sin }: Solid, point: Point): number[] {
  const [x, z] = [point[0] - middle[0], point[2] - middle[2]];
  return [x * cos + z * sin, point[1] - middle[1], z * cos - x * sin];
}

export class Solids {
  private readonly solids: Solid[];

  constructor({ boxes, doors, obstacles = [] }: LevelGeometry) {
    const leaves = doors.map(({ at: [x, y, z], along, width }): Box => {
      const heading = typeof along === 'string' ? ([Number(along === 'x'), Number(along === 'z')] as const) : along;
      return {
        min: [x - width / 2, y, z - HALF_LEAF],
        max: [x + width / 2, y + DOOR_HEIGHT, z + HALF_LEAF],
        along: heading,
      };
    });
    this.solids = [...boxes.map((box) => toSolid(box, -1)), ...[...leaves, ...obstacles].map(toSolid)];
  }

  /** Whether the line runs through a box, a shut door or a present obstacle. A `margin` grows each by that many metres. */
  blocks(from: Point, to: Point, open: Uint8Array, margin = -SKIN): boolean {
    return this.meets(from, to, open, margin, true);
  }

  /** `blocks` for an eye, which glass does not stop. */
  hides(from: Point, to: Point, open: Uint8Array, margin = -SKIN): boolean {
    return this.meets(from, to, open, margin, false);
  }

  /** Whether the top of some box is within `tolerance` metres of these feet. */
  supports(feet: Point, tolerance: number): boolean {
    return this.solids.some((solid) => {
      const { middle, half, barrier, reach } = solid;
      if (barrier >= 0 || Math.abs(middle[1] + half[1] - feet[1]) > tolerance) return false;
      if (Math.abs(feet[0] - middle[0]) > reach + 2 * tolerance) return false;
      const [x, , z] = seenFrom(solid, feet);
      return Math.abs(x) <= half[0] + tolerance && Math.abs(z) <= half[2] + tolerance;
    });
  }

  /** Whether a shut door or a present obstacle is within about so many metres. */
  hasBarrierNear(point: Point, open: Uint8Array, metres: number): boolean {
    return this.solids.some(
      (solid) =>
        solid.barrier >= 0 &&
        open[solid.barrier] === 0 &&
        seenFrom(solid, point).every((value, axis) => Math.abs(value) <= solid.half[axis] + metres),
    );
  }

  private meets(from: Point, to: Point, open: Uint8Array, margin: number, glassCounts: boolean): boolean {
    const west = Math.min(from[0], to[0]) - 2 * Math.abs(margin);
    const east = Math.max(from[0], to[0]) + 2 * Math.abs(margin);
    const low = Math.min(from[1], to[1]) - margin;
    const high = Math.max(from[1], to[1]) + margin;
    for (const solid of this.solids) {
      const { middle, half, reach, barrier } = solid;
      if (
        middle[0] - reach > east ||
        middle[0] + reach < west ||
        middle[1] - half[1] > high ||
        middle[1] + half[1] < low
      )
        continue;
      if ((barrier >= 0 && open[barrier] !== 0) || (solid.glass && !glassCounts)) continue;
      const start = seenFrom(solid, from);
      const end = seenFrom(solid, to);
      let enter = 0;
      let leave = 1;
      for (let axis = 2; axis >= 0 && enter <= leave; axis--) {
        const near = -half[axis] - margin - start[axis];
        const far = half[axis] + margin - start[axis];
        const along = end[axis] - start[axis];
        if (along !== 0) {
          enter = Math.max(enter, Math.min(near / along, far / along));
          leave = Math.min(leave, Math.max(near / along, far / along));
        } else if (near > 0 || far < 0) leave = -1;
      }
      if (enter <= leave) return true;
    }
    return false;
  }
}
