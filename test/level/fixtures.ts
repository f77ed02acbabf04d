import { expect } from 'vitest';
import { randomStream } from '../../src/core/random.ts';
import { Vec3 } from '../../src/core/vec3.ts';
import { findPath, Path } from '../../src/level/path.ts';
import { locate, slide } from '../../src/level/surface.ts';

export const box = (x0, y0, z0, x1, y1, z1) => ({ min: [x0, y0, z0], max: [x1, y1, z1] });
export const door = (id, at, along) => ({ id, at, along, width: 1.2, locked: false, open: false });

/** Two storeys of 24 x 16 m, off the voxel grid: a thin wall with two doors, furniture, a pillar and stairs. */
export function house() {
  const steps = Array.from({ length: 15 }, (_, i) => box(2 + i * 0.3, 0, 14, 2.3 + i * 0.3, 0.2 * (i + 1), 15.6));
  return {
    boxes: [
      box(0, -0.2, 0, 24, 0, 16),
      box(6.5, 2.8, 6, 24, 3, 16),
      box(12.02, 0, 0, 12.04, 2.8, 3.03),
      box(12.02, 0, 4.23, 12.04, 2.8, 11.05),
      box(12.02, 0, 12.25, 12.04, 2.8, 16),
      box(4, 0, 4, 5, 1.1, 8),
      box(8, 0, 2, 8.8, 2.8, 2.8),
      box(16, 0, 2, 19, 0.75, 4.5),
      box(15, 3, 9, 15.2, 5.5, 16),
      ...steps,
    ],
    doors: [door('south', [12.03, 0, 3.63], 'z'), door('north', [12.03, 0, 11.65], 'z')],
  };
}

/** The four corners of each face of a box, wound outward. Bits 0, 1 and 2 of a corner choose max x, y and z. */
export const BOX_FACES = [
  [0, 4, 6, 2],
  [1, 3, 7, 5],
  [0, 1, 5, 4],
  [2, 6, 7, 3],
  [0, 2, 3, 1],
  [4, 5, 7, 6],
];

export function meshOf(boxes) {
  const corners = ({ min, max }) =>
    Array.from({ length: 8 }, (_, corner) => [0, 1, 2].map((axis) => ((corner >> axis) & 1 ? max : min)[axis]));
  const indices = boxes.flatMap((_, i) =>
    BOX_FACES.flatMap(([a, b, c, d]) => [a, b, c, a, c, d].map((v) => v + i * 8)),
  );
  return { positions: Float32Array.from(boxes.flatMap(corners).flat()), indices: Uint32Array.from(indices) };
}

export function pointsIn({ min, max }, seed) {
  const random = randomStream(seed, 'points');
  return () => new Vec3(...min.map((low, axis) => low + random() * (max[axis] - low)));
}

/** A stream of places on the navmesh. Many are on its boundary, where rounding does most harm. */
export function placesOn(level, seed) {
  const nextPoint = pointsIn(level.bounds, seed);
  return () => {
    for (;;) {
      const point = nextPoint();
      const polygon = locate(level, point, 2);
      if (polygon >= 0) return { point, polygon };
    }
  };
}

/** The path between two points, or null. */
export function route(level, from, to, options = {}) {
  const path = Object.assign(new Path(), options);
  path.fromPolygon = locate(level, path.from.load(from), 1, path.doorOpen);
  path.toPolygon = locate(level, path.to.load(to), 1, path.doorOpen);
  return findPath(level, path) === 'complete' ? path : null;
}

export function cornersOf(path) {
  return Array.from({ length: path.count }, (_, i) => new Vec3(...path.corners.subarray(i * 3, i * 3 + 3)));
}

export const doorsOf = (path) => [...path.doors.subarray(0, path.doorCount)];

/** Walks random paths with only their listed doors open, and returns the ones that did not arrive. */
export function strayPaths(level, count) {
  const nextPlace = placesOn(level, 2);
  const path = new Path();
  const strays = [];
  for (let i = 0; i < count; i++) {
    const [from, to] = [nextPlace(), nextPlace()];
    Object.assign(path, { from: from.point, to: to.point, fromPolygon: from.polygon, toPolygon: to.polygon });
    const isConnected = level.nav.island[from.polygon] === level.nav.island[to.polygon];
    expect(findPath(level, path)).toBe(isConnected ? 'complete' : 'failed');
    const doorOpen = Uint8Array.from(level.doors, (_, door) => doorsOf(path).includes(door));
    let { point, polygon } = from;
    for (const corner of cornersOf(path)) {
      const end = new Vec3().copy(corner);
      polygon = slide(level, doorOpen, polygon, point, end);
      point = end;
      const isThere = Math.hypot(end.x - corner.x, end.z - corner.z) < 1e-5 && Math.abs(end.y - corner.y) < 0.45;
      if (!isThere) strays.push({ from, to, corner, end });
    }
  }
  return strays.slice(0, 3).map((stray) => JSON.stringify(stray));
}
