import { InputError } from '../core/errors.ts';
import type { Point } from '../core/vec3.ts';
import type { Bounds } from './level.ts';

const MAX_TRIANGLES = 1_000_000;
/** Metres along any axis. */
export const MAX_EXTENT = 1000;
export const UNITS_HINT =
  'Are its units wrong? A mesh in centimetres needs "scale": 0.01, and one in millimetres 0.001.';

export function describeSize({ min, max }: Bounds): string {
  return `${max.map((high, axis) => Number((high - min[axis]).toPrecision(4))).join(' x ')} m`;
}

function largestSide({ min, max }: Bounds): number {
  return Math.max(...max.map((high, axis) => high - min[axis]));
}

/** The bounds of x, y, z triples. */
export function boundsOf(coordinates: ArrayLike<number>): Bounds {
  const min: [number, number, number] = [Infinity, Infinity, Infinity];
  const max: [number, number, number] = [-Infinity, -Infinity, -Infinity];
  for (let i = 0; i < coordinates.length; i++) {
    min[i % 3] = Math.min(min[i % 3], coordinates[i]);
    max[i % 3] = Math.max(max[i % 3], coordinates[i]);
  }
  return { min, max };
}

export function checkTriangleCount(subject: string, count: number): void {
  if (count <= MAX_TRIANGLES) return;
  throw new InputError(
    `${subject} has more than the limit of ${MAX_TRIANGLES.toLocaleString('en')} triangles. Export a simpler collision mesh.`,
  );
}

export function checkExtent(subject: string, bounds: Bounds): void {
  const side = largestSide(bounds);
  if (!Number.isFinite(side)) throw new InputError(`${subject} has a coordinate that is not a finite number.`);
  if (side <= MAX_EXTENT) return;
  throw new InputError(
    `${subject} measures ${describeSize(bounds)}, past the limit of ${MAX_EXTENT} m a side. ${UNITS_HINT}`,
  );
}

export function middleOf({ min, max }: Bounds): Point {
  return [(min[0] + max[0]) / 2, (min[1] + max[1]) / 2, (min[2] + max[2]) / 2];
}
