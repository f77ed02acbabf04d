import { describe, expect, test } from 'vitest';
import { Vec3 } from '../../src/core/vec3.ts';
import { bakeLevel } from '../../src/level/bake.ts';
import { walkableArea } from '../../src/level/inspect.ts';
import { castRay } from '../../src/level/sight.ts';
import { locate } from '../../src/level/surface.ts';
import { box, door, house, meshOf, pointsIn, route } from './fixtures.ts';

const raised = (boxes, by) =>
  boxes.map(({ min, max }) => ({ min: min.with(1, min[1] + by), max: max.with(1, max[1] + by) }));
const asBoxes = (boxes) => ({ boxes });
const asMesh = (boxes) => ({ mesh: meshOf(boxes) });

describe.each([
  ['boxes', asBoxes],
  ['a mesh', asMesh],
])('on %s', (_, geometryOf) => {
  // The stairs of the first two cross the seams at which tall tiles are cut.
  test.each([94.4, 190.4, 420, 900])(
    'a house %d m above the lowest point has its ground, doors and stairs',
    (height) => {
      const bakeAt = (y) =>
        bakeLevel({
          ...geometryOf([box(-3, -0.2, 0, -2.5, 0, 2), ...raised(house().boxes, y)]),
          doors: house().doors.map(({ id, at, along }) => door(id, at.with(1, y), along)),
        });
      const [low, high] = [bakeAt(8), bakeAt(height)];
      expect(walkableArea(high)).toBeCloseTo(walkableArea(low), 0);
      expect(high.cover.count).toBe(low.cover.count);
      const upstairs = (level, y) => route(level, [20, y, 8], [20, y + 3, 8]);
      expect(upstairs(high, height).length).toBeCloseTo(upstairs(low, 8).length, 0);
      expect(upstairs(high, height).doorCount).toBe(1);
    },
  );

  test('every storey of a tower of 100 is as large as the first', () => {
    const heights = Array.from({ length: 100 }, (_, storey) => 2 * storey);
    const slabs = heights.map((y) => box(0, y - 0.125, 0, 4, y, 4));
    const level = bakeLevel({ ...geometryOf(slabs), doors: [] });
    // The last is a roof, which a mesh drops.
    const stands = (y) =>
      route(level, [0.5, y, 0.5], [3.5, y, 3.5])?.to.y === y && locate(level, new Vec3(2, y, 2), 0) >= 0;
    expect(heights.slice(0, -1).filter((y) => !stands(y))).toEqual([]);
  });
});

describe('a finely made column', () => {
  const SIDES = 60;
  const corner = (side, ring) => [
    20 + Math.cos((2 * Math.PI * side) / SIDES),
    (2.5 * ring) / SIDES,
    20 + Math.sin((2 * Math.PI * side) / SIDES),
  ];
  const column = Array.from({ length: SIDES * SIDES }, (_, i) => [i % SIDES, Math.floor(i / SIDES)]).flatMap(
    ([side, ring]) =>
      [
        [0, 0],
        [0, 1],
        [1, 1],
        [0, 0],
        [1, 1],
        [1, 0],
      ].flatMap(([aside, up]) => corner(side + aside, ring + up)),
  );
  const bakeWith = (more) => {
    const positions = Float32Array.from([...column, ...more]);
    return bakeLevel({
      boxes: [box(0, -0.2, 0, 40, 0, 40)],
      mesh: { positions, indices: Uint32Array.from({ length: positions.length / 3 }, (_, i) => i) },
    });
  };
  const alone = bakeWith([]);

  test('bakes the same with a scrap far away', () => {
    const { key, ...level } = bakeWith([990, -190, 990, 990.01, -190, 990, 990, -190, 990.01]);
    expect({ ...level, key: alone.key }).toEqual(alone);
  });

  test('stops the same lines, with few triangles to a cell, in a level 25 times as wide', () => {
    const wide = bakeWith([990, 0, 990, 990, 100, 990, 995, 0, 990]);
    const fullest = ({ start }) => start.reduce((most, end, cell) => Math.max(most, end - (start[cell - 1] ?? 0)), 0);
    expect(Math.max(...[wide.sight.grid, ...wide.sight.finerGrids].map(fullest))).toBeLessThan(
      2 * fullest(alone.sight.grid),
    );
    const nextPoint = pointsIn(box(16, 0.1, 16, 24, 3, 24), 1);
    for (let i = 0; i < 3000; i++) {
      const [from, to] = [nextPoint(), nextPoint()];
      const expected = new Vec3().copy(to);
      expect(castRay(wide, null, from, to)).toBe(castRay(alone, null, from, expected));
      expect(to).toEqual(expected);
    }
  });
});
