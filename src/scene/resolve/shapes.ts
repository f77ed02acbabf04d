import type { Along, Box, Look } from '../../core/geometry.ts';
import { boxAround, type Flat, headingOf, intoFrame, middleOfBox, outOfFrame } from '../../core/turning.ts';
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

/** A point's coordinates along and across a line. */
export function splitAlong(line: Along, [x, , z]: Point): readonly [along: number, across: number] {
  if (typeof line !== 'string') return intoFrame(line, [x, z]);
  return line === 'x' ? [x, z] : [z, x];
}

export function joinAlong(line: Along, along: number, across: number): Flat {
  if (typeof line !== 'string') return outOfFrame(line, [along, across]);
  return line === 'x' ? [along, across] : [across, along];
}

/** A box over a rectangle that is given along and across a line. A turned one is not tidied, which would open seams. */
export function boxAlong(line: Along, plan: Rectangle, bottom: number, top: number, look: Look): Box {
  const [start, near, end, far] = plan;
  if (typeof line === 'string') return boxOver(alongAxis(line, [start, end], [near, far]), bottom, top, look);
  const middle = outOfFrame(line, [(start + end) / 2, (near + far) / 2]);
  return { ...boxAround(middle, line, [end - start, far - near], tidy(bottom), tidy(top)), look };
}

/** A box turned about its middle until its x axis points along a direction. */
export function turnBox<Shape extends { min: Point; max: Point }>(box: Shape, along: Along | undefined): Shape & Box {
  const { min, max } = box;
  if (headingOf(along)[1] === 0) return box;
  return {
    ...box,
    ...boxAround(middleOfBox(box), headingOf(along), [max[0] - min[0], max[2] - min[2]], min[1], max[1]),
  };
}

/** The sine of the angle from one line to another. */
export function sineBetween(one: Along, other: Along): number {
  return intoFrame(headingOf(one), headingOf(other))[1];
}
