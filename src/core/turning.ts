import type { Along, Box } from './geometry.ts';
import type { Heading, Point } from './vec3.ts';

// Angles are unit vectors throughout, because engines round sines and cosines differently.

/** A place on the ground plan. */
export type Flat = readonly [x: number, z: number];

const AXES: Record<'x' | 'z', Heading> = { x: [1, 0], z: [0, 1] };

/** Of an angle of up to 270 degrees either way, by a series on which every engine agrees. */
export function cosineOf(degrees: number): number {
  const angle = degrees * (Math.PI / 180);
  let sum = 1;
  for (let power = 2, term = 1; power <= 20; power += 2) {
    term *= (-angle * angle) / (power * (power - 1));
    sum += term;
  }
  return sum;
}

export function headingOf(along: Along = 'x'): Heading {
  return typeof along === 'string' ? AXES[along] : along;
}

export function toUnit([x, z]: Heading): Heading {
  const length = Math.sqrt(x * x + z * z);
  return [x / length, z / length];
}

/** The one way to write a line's direction: an axis if it is one, and otherwise a unit vector toward +x. */
export function lineAlong(direction: Along): Along {
  const [x, z] = headingOf(direction);
  if (x === 0 || z === 0) return z === 0 ? 'x' : 'z';
  return toUnit(x > 0 ? [x, z] : [-x, -z]);
}

/** A place or direction as it is in a frame whose x axis is `heading`. */
export function intoFrame([cos, sin]: Heading, [x, z]: Flat): Flat {
  return [x * cos + z * sin, z * cos - x * sin];
}

export function outOfFrame([cos, sin]: Heading, [x, z]: Flat): Flat {
  return [x * cos - z * sin, z * cos + x * sin];
}

/** Square to a door or wall: +z for one along x, and +x for one along z. */
export function normalOf(along: Along): Heading {
  if (typeof along === 'string') return along === 'x' ? AXES.z : AXES.x;
  return [-along[1], along[0]];
}

export function middleOfBox({ min, max }: Box): Flat {
  return [(min[0] + max[0]) / 2, (min[2] + max[2]) / 2];
}

/** The four corners of a box on the plan, in order round it. */
export function cornersOfBox(box: Box): Flat[] {
  const { min, max, along } = box;
  const square: Flat[] = [
    [min[0], min[2]],
    [max[0], min[2]],
    [max[0], max[2]],
    [min[0], max[2]],
  ];
  if (!along) return square;
  const [middleX, middleZ] = middleOfBox(box);
  return square
    .map(([x, z]) => outOfFrame(along, [x - middleX, z - middleZ]))
    .map(([x, z]) => [middleX + x, middleZ + z]);
}

/** The least box that is not turned and holds this one. */
export function boundsOfBox(box: Box): { min: Point; max: Point } {
  if (!box.along) return box;
  const corners = cornersOfBox(box);
  const [xs, zs] = [0, 1].map((axis) => corners.map((corner) => corner[axis]));
  return { min: [Math.min(...xs), box.min[1], Math.min(...zs)], max: [Math.max(...xs), box.max[1], Math.max(...zs)] };
}

/** An upright box from its middle, its size along and across a line, and its range of heights. */
export function boxAround([x, z]: Flat, along: Along, size: Flat, bottom: number, top: number): Box {
  const line = lineAlong(along);
  const [halfX, halfZ] = line === 'z' ? [size[1] / 2, size[0] / 2] : [size[0] / 2, size[1] / 2];
  const box: Box = { min: [x - halfX, bottom, z - halfZ], max: [x + halfX, top, z + halfZ] };
  return typeof line === 'string' ? box : { ...box, along: line };
}
