import type { Box, LevelGeometry } from '../src/core/geometry.ts';
import { DOOR_HEIGHT } from '../src/core/units.ts';
import type { Point } from '../src/core/vec3.ts';

// The reference for sight, shots and footing. It tries every box, and shares no code with the baked level.

/** Metres by which a line may graze a solid. */
const SKIN = 1e-6;
const HALF_LEAF = 0.03;

export class Solids {
  /** Six numbers a solid, its least corner first. Door leaves follow the boxes. */
  private readonly corners: Float64Array;
  private readonly boxes: number;

  constructor({ boxes, doors }: LevelGeometry) {
    const leaves = doors.map(({ at: [x, y, z], along, width }): Box => {
      const [dx, dz] = along === 'x' ? [width / 2, HALF_LEAF] : [HALF_LEAF, width / 2];
      return { min: [x - dx, y, z - dz], max: [x + dx, y + DOOR_HEIGHT, z + dz] };
    });
    this.corners = Float64Array.from([...boxes, ...leaves].flatMap(({ min, max }) => [...min, ...max]));
    this.boxes = boxes.length;
  }

  /** Whether the line runs through a box or a shut door. A `margin` grows each solid by that many metres. */
  blocks(from: Point, to: Point, doorOpen: Uint8Array, margin = -SKIN): boolean {
    const { corners } = this;
    const west = Math.min(from[0], to[0]) - margin;
    const east = Math.max(from[0], to[0]) + margin;
    for (let at = 0; at < corners.length; at += 6) {
      if (corners[at] > east || corners[at + 3] < west) continue;
      let enter = 0;
      let leave = 1;
      for (let axis = 2; axis >= 0 && enter <= leave; axis--) {
        const low = corners[at + axis] - margin - from[axis];
        const high = corners[at + 3 + axis] + margin - from[axis];
        const along = to[axis] - from[axis];
        if (along !== 0) {
          enter = Math.max(enter, Math.min(low / along, high / along));
          leave = Math.min(leave, Math.max(low / along, high / along));
        } else if (low > 0 || high < 0) leave = -1;
      }
      if (enter <= leave && (at < this.boxes * 6 || !doorOpen[at / 6 - this.boxes])) return true;
    }
    return false;
  }

  /** Whether the top of some box is within `tolerance` metres of these feet. */
  supports([x, y, z]: Point, tolerance: number): boolean {
    const { corners } = this;
    for (let at = 0; at < this.boxes * 6; at += 6) {
      if (Math.abs(corners[at + 4] - y) > tolerance) continue;
      if (x < corners[at] - tolerance || x > corners[at + 3] + tolerance) continue;
      if (z >= corners[at + 2] - tolerance && z <= corners[at + 5] + tolerance) return true;
    }
    return false;
  }
}
