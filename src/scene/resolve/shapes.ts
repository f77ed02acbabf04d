import type { Box, Look } from '../../core/geometry.ts';
import type { Point } from '../../core/vec3.ts';

/** An upright rectangle in two axes: x and z for a floor, length and height for a wall. */
export type Rectangle = readonly [left: number, near: number, right: number, far: number];

const SLIVER = 1e-6;

export function rectangleBetween(from: readonly number[], to: readonly number[]): Rectangle {
  return [Math.min(from[0], to[0]), Math.min(from[1], to[1]), Math.max(from[0], to[0]), Math.max(from[1], to[1])];
}

export function hasArea([left, near, right, far]: Rectangle): boolean {
  return right - left > SLIVER && far - near > SLIVER;
}

export function overlapOf(a: Rectangle, b: Rectangle): Rectangle {
  return [Math.max(a[0], b[0]), Math.max(a[1], b[1]), Math.min(a[2], b[2]), Math.min(a[3], b[3])];
}

export function overlaps(a: Rectangle, b: Rectangle): boolean {
  return a[0] < b[2] - SLIVER && b[0] < a[2] - SLIVER && a[1] < b[3] - SLIVER && b[1] < a[3] - SLIVER;
}

/** What is left of a rectangle once the holes are cut out. */
export function subtract(whole: Rectangle, holes: readonly Rectangle[]): Rectangle[] {
  let pieces = [whole];
  for (const hole of holes) {
    if (!overlaps(whole, hole)) continue;
    pieces = pieces.flatMap((piece) => {
      if (!overlaps(piece, hole)) return [piece];
      const cut = overlapOf(piece, hole);
      const around: Rectangle[] = [
        [piece[0], piece[1], cut[0], piece[3]],
        [cut[2], piece[1], piece[2], piece[3]],
        [cut[0], piece[1], cut[2], cut[1]],
        [cut[0], cut[3], cut[2], piece[3]],
      ];
      return around.filter(hasArea);
    });
  }
  return pieces;
}

/** To a tenth of a millimetre, so that faces meant to meet share one coordinate and leave no seam. */
export function tidy(metres: number): number {
  return Math.round(metres * 1e4) / 1e4 + 0;
}

export function boxOver([left, near, right, far]: Rectangle, bottom: number, top: number, look: Look): Box {
  return { min: [tidy(left), tidy(bottom), tidy(near)], max: [tidy(right), tidy(top), tidy(far)], look };
}

/** A rectangle given along and across an axis, as one on the plan. */
export function alongAxis(axis: 'x' | 'z', lengthwise: readonly number[], across: readonly number[]): Rectangle {
  const [xs, zs] = axis === 'x' ? [lengthwise, across] : [across, lengthwise];
  return rectangleBetween([xs[0], zs[0]], [xs[1], zs[1]]);
}

/** A point's coordinates along and across an axis. */
export function splitByAxis(axis: 'x' | 'z', [x, , z]: Point): [along: number, across: number] {
  return axis === 'x' ? [x, z] : [z, x];
}
