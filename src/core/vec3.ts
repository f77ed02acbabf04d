/** A position or direction as scenes, traces and commands write it. */
export type Point = readonly [x: number, y: number, z: number];

/** A direction on the ground. */
export type Heading = readonly [x: number, z: number];

/**
 * A reusable vector for the tick. Hot functions take these, not three numbers, because engines box every
 * fractional number that crosses a call they did not inline. Hold one in a field and do not extend it: with more than
 * four classes among their arguments, those functions box again.
 */
export class Vec3 {
  // A field that starts out undefined is boxed for ever after, so each starts as a fraction.
  x = Number.NaN;
  y = Number.NaN;
  z = Number.NaN;

  constructor(x = 0, y = 0, z = 0) {
    this.x = x;
    this.y = y;
    this.z = z;
  }

  copy(other: Vec3): this {
    this.x = other.x;
    this.y = other.y;
    this.z = other.z;
    return this;
  }

  load(point: Point): this {
    this.x = point[0];
    this.y = point[1];
    this.z = point[2];
    return this;
  }

  toPoint(): Point {
    return [this.x, this.y, this.z];
  }
}
