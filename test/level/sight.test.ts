import { Box3, Ray, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { Vec3 } from '../../src/core/vec3.ts';
import { bakeLevel } from '../../src/level/bake.ts';
import { castRay, isClear } from '../../src/level/sight.ts';
import { box, house, meshOf, pointsIn } from './fixtures.ts';

const vector = ({ x, y, z }) => new Vector3(x, y, z);
const sees = (level, from, to, doorOpen = null) => isClear(level, doorOpen, new Vec3(...from), new Vec3(...to));

/** The distance to the nearest hit, from three.js trying every box and triangle. */
function bruteForce({ boxes = [], mesh }, from, to) {
  const ray = new Ray(vector(from), vector(to).sub(vector(from)).normalize());
  const hits = boxes.map(({ min, max }) => {
    const solid = new Box3(new Vector3(...min), new Vector3(...max));
    return solid.containsPoint(ray.origin) ? ray.origin : ray.intersectBox(solid, new Vector3());
  });
  for (let i = 0; mesh && i < mesh.indices.length; i += 3) {
    const [a, b, c] = [0, 1, 2].map((corner) => new Vector3().fromArray(mesh.positions, mesh.indices[i + corner] * 3));
    hits.push(ray.intersectTriangle(a, b, c, false, new Vector3()));
  }
  return Math.min(...hits.filter(Boolean).map((point) => point.distanceTo(ray.origin)));
}

describe('sight and shots agree with brute force', () => {
  const { boxes, doors } = house();
  const nextCorner = pointsIn(box(0, 0, 0, 24, 6, 16), 3);
  const shards = {
    positions: Float32Array.from(Array.from({ length: 24 }, () => nextCorner().toPoint()).flat()),
    indices: Uint32Array.from({ length: 24 }, (_, i) => i),
  };
  const southLeaf = box(12, 0, 3.03, 12.06, 2.2, 4.23);

  test.each([
    ['boxes', { boxes }],
    ['a mesh', { boxes: [], mesh: meshOf(boxes) }],
    ['boxes among slanting triangles', { boxes, mesh: shards }],
  ])('on %s, with one door shut', (_, geometry) => {
    const level = bakeLevel({ ...geometry, doors });
    const doorOpen = Uint8Array.of(0, 1);
    const nextPoint = pointsIn(box(-3, -1, -3, 27, 7, 19), 1);
    let blocked = 0;
    for (let i = 0; i < 3000; i++) {
      const [from, to] = [nextPoint(), nextPoint()];
      // Half of the rays run square to an axis, where a slab test divides by zero.
      if (i % 2) to['xyz'[i % 3]] = from['xyz'[i % 3]];
      const length = vector(from).distanceTo(vector(to));
      const expected = bruteForce({ ...geometry, boxes: [...geometry.boxes, southLeaf] }, from, to);
      const isBlocked = expected <= length;
      blocked += Number(isBlocked);
      expect([isClear(level, doorOpen, from, to), castRay(level, doorOpen, from, to)]).toEqual([!isBlocked, isBlocked]);
      expect(vector(from).distanceTo(vector(to))).toBeCloseTo(Math.min(expected, length), 4);
    }
    expect(blocked).toBeGreaterThan(1000);
    expect(blocked).toBeLessThan(2800);
  });
});

describe.each([
  ['boxes', (boxes) => ({ boxes })],
  ['a mesh', (boxes) => ({ mesh: meshOf(boxes) })],
])('on %s', (_, geometryOf) => {
  const level = bakeLevel({
    ...geometryOf([
      box(0, -0.2, 0, 8, 0, 8),
      box(8, -0.2, 0, 16, 0, 8),
      box(2, 0, 0, 2.001, 3, 2),
      box(2, 0, 2, 2.001, 3, 4),
      box(5, 0, 1, 6, 3, 2),
      box(6, 0, 2, 7, 3, 3),
      box(12, 0, 0, 12.2, 3, 3.4),
      box(12, 0, 4.6, 12.2, 3, 8),
    ]),
    doors: [{ id: 'only', at: [12.1, 0, 4], along: 'z', width: 1.2, locked: false, open: false }],
  });

  test.each([
    ['a wall a millimetre thick', [1, 1, 1], [3, 1, 1]],
    ['the seam between two walls', [1, 1, 2], [3, 1, 2]],
    ['the diagonal of a face', [1, 1.5, 1], [3, 1.5, 1]],
    ['two boxes that meet at a corner', [5, 1, 3], [7, 1, 1]],
    ['the seam between two floors', [8, 1, 4], [8, -1, 4]],
  ])('nothing is seen through %s', (_, from, to) => {
    expect([sees(level, from, to), sees(level, to, from)]).toEqual([false, false]);
  });

  test('a shut door blocks up to its height, and an open one not at all', () => {
    const across = (y, open) => sees(level, [11, y, 4], [14, y, 4], Uint8Array.of(open));
    expect([across(0.01, 0), across(2.19, 0), across(2.21, 0), across(1.6, 1)]).toEqual([false, false, true, true]);
  });

  test('a ray of no length, or outside the level, is clear', () => {
    expect([sees(level, [1, 1, 1], [1, 1, 1]), sees(level, [-9, 1, -9], [40, 1, -9])]).toEqual([true, true]);
  });
});
