import { createHash } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { InputError } from '../../src/core/errors.ts';
import { Vec3 } from '../../src/core/vec3.ts';
import { bakeLevel } from '../../src/level/bake.ts';
import { coverNear } from '../../src/level/cover.ts';
import { navTriangles, walkableArea } from '../../src/level/inspect.ts';
import { isClear } from '../../src/level/sight.ts';
import { levelKey, loadLevel, saveLevel } from '../../src/level/store.ts';
import { canWalkStraight, locate } from '../../src/level/surface.ts';
import { box, door, house, meshOf, route } from './fixtures.ts';

const floor = box(0, -0.2, 0, 10, 0, 10);
const stands = (level, ...at) => locate(level, new Vec3(...at), 0) >= 0;
const quads = (...corners) => ({
  positions: Float32Array.from(corners.flat()),
  indices: Uint32Array.from(corners.flatMap((_, i) => (i % 4 ? [] : [i, i + 1, i + 2, i, i + 2, i + 3]))),
});

describe('walkable ground', () => {
  test('is the floor less a radius all round, and is drawn as such', () => {
    const level = bakeLevel({ boxes: [floor] });
    expect(walkableArea(level)).toBeCloseTo(9.4 * 9.4);
    const { positions } = navTriangles(level);
    let drawn = 0;
    for (let at = 0; at < positions.length; at += 9) {
      const [ax, , az, bx, , bz, cx, , cz] = positions.subarray(at, at + 9);
      drawn += ((bz - az) * (cx - ax) - (bx - ax) * (cz - az)) / 2;
    }
    expect(drawn).toBeCloseTo(9.4 * 9.4);
  });

  test.each(
    [0, 0.02, 0.05, 0.08].flatMap((shift) => [
      [shift, 'boxes'],
      [shift, 'a mesh'],
    ]),
  )('is 0.5 m wide in a 1.2 m door that is %d m off the grid, on %s', (shift, kind) => {
    const boxes = [floor, box(4.9, 0, 0, 5.1, 3, 4.4 + shift), box(4.9, 0, 5.6 + shift, 5.1, 3, 10)];
    const doors = [door('only', [5, 0, 5 + shift], 'z')];
    const level = bakeLevel(kind === 'boxes' ? { boxes, doors } : { mesh: meshOf(boxes), doors });
    const offsets = Array.from({ length: 120 }, (_, i) => i / 100 - 0.595).filter((dz) =>
      stands(level, 5, 0, 5 + shift + dz),
    );
    expect(offsets.length).toBeGreaterThanOrEqual(50);
    expect(Math.max(...offsets.map(Math.abs))).toBeLessThan(0.35);
    expect(route(level, [2, 0, 2], [8, 0, 2], { barred: Uint8Array.of(1) })).toBeNull();
  });

  test.each([
    [0.4, true],
    [0.5, false],
  ])('climbs a step of %d m: %s', (height, climbs) => {
    const level = bakeLevel({ boxes: [floor, box(5, 0, 0, 10, height, 10)] });
    expect(route(level, [2, 0, 5], [8, height, 5]) !== null).toBe(climbs);
  });

  test.each([
    [1.8, true],
    [1.7, false],
  ])('passes under a beam at %d m: %s', (height, passes) => {
    const level = bakeLevel({ boxes: [floor, box(5, height, 0, 5.2, 3, 10)] });
    expect(route(level, [2, 0, 5], [8, 0, 5]) !== null).toBe(passes);
  });

  test.each([
    [4, true],
    [5, false],
  ])('climbs a ramp that rises %d m in 4: %s', (rise, climbs) => {
    const level = bakeLevel({
      boxes: [box(0, -0.2, 0, 3, 0, 4), box(7, 0, 0, 10, rise, 4)],
      mesh: quads([3, 0, 0], [3, 0, 4], [7, rise, 4], [7, rise, 0]),
    });
    expect(route(level, [1, 0, 2], [9, rise, 2]) !== null).toBe(climbs);
    if (climbs) expect(route(level, [1, 0, 2], [5.5, 2.3, 2]).to.y).toBeCloseTo(2.5, 5);
  });

  test.each([15, 30, 45])('passes a 1.2 m gap in a wall at %d degrees', (degrees) => {
    const mesh = meshOf([floor, box(4.9, 0, 0, 5.1, 3, 4.4), box(4.9, 0, 5.6, 5.1, 3, 10)]);
    const [cos, sin] = [Math.cos, Math.sin].map((of) => of((degrees * Math.PI) / 180));
    const turn = ([x, y, z]) => [x * cos - z * sin, y, x * sin + z * cos];
    for (let at = 0; at < mesh.positions.length; at += 3) mesh.positions.set(turn(mesh.positions.subarray(at)), at);
    expect(route(bakeLevel(mesh), turn([2, 0, 2]), turn([8, 0, 2]))).not.toBeNull();
  });

  test('of a mesh leaves out the inside of a block and a roof with no way up', () => {
    const level = bakeLevel(meshOf([box(0, -0.2, 0, 20, 0, 10), box(2, 0, 2, 6, 3, 6), box(10, 3, 0, 20, 3.2, 10)]));
    expect([stands(level, 4, 0, 4), stands(level, 15, 3.2, 5), stands(level, 15, 0, 5)]).toEqual([false, false, true]);
  });

  test('of a room modelled as one outward-facing cube is its inside', () => {
    const level = bakeLevel(meshOf([box(0, 0, 0, 10, 3, 10)]));
    expect([stands(level, 5, 0, 5), stands(level, 5, 3, 5)]).toEqual([true, false]);
  });
});

test.each([
  ['nothing', {}, /empty/],
  ['no room to stand', meshOf([box(0, 0, 0, 0.3, 0.03, 0.2)]), /no walkable ground.*0\.3 x 0\.03 x 0\.2 m.*units/],
  ['a huge extent', { boxes: [box(0, 0, 0, 5000, 1, 5)] }, /limit of 1000 m.*units/],
  ['a coordinate that is no number', { boxes: [box(0, 0, 0, NaN, 1, 5)] }, /not a finite number/],
  ['a box inside out', { boxes: [box(5, 0, 0, 0, 1, 5)] }, /Box 0/],
  ['an index past the vertices', { positions: new Float32Array(9), indices: Uint32Array.of(0, 1, 3) }, /vertex 3/],
  ['too many triangles', { positions: new Float32Array(9), indices: new Uint32Array(3_000_003) }, /1,000,000/],
])('a level with %s is refused', (_, geometry, message) => {
  expect(() => bakeLevel(geometry)).toThrow(InputError);
  expect(() => bakeLevel(geometry)).toThrow(message);
});

describe('cover', () => {
  const level = bakeLevel(house());
  const { cover } = level;
  const points = Array.from({ length: cover.count }, (_, i) => i);
  const near = (radius, ...at) => {
    const out = new Int32Array(cover.count);
    return [...out.subarray(0, coverNear(level, new Vec3(...at), radius, out))];
  };

  test('hides whoever takes it, and leaves a way to fire', () => {
    const seesAhead = (i, x, z, height) => {
      const y = cover.y[i] + height;
      return isClear(level, null, new Vec3(x, y, z), new Vec3(x + cover.normalX[i] * 2, y, z + cover.normalZ[i] * 2));
    };
    expect(cover.count).toBeGreaterThan(15);
    for (const i of points) {
      const [at, peek] = [
        new Vec3(cover.x[i], cover.y[i], cover.z[i]),
        new Vec3(cover.peekX[i], cover.y[i], cover.peekZ[i]),
      ];
      expect(seesAhead(i, at.x, at.z, cover.low[i] ? 0.85 : 1.6)).toBe(false);
      expect(seesAhead(i, peek.x, peek.z, 1.6)).toBe(true);
      expect(canWalkStraight(level, Uint8Array.of(0, 0), cover.polygon[i], at, peek)).toBe(true);
      expect(level.nav.door[cover.polygon[i]]).toBe(-1);
    }
  });

  test('is low at a counter, high at a pillar and a door frame, and absent at a desk and a plain wall', () => {
    const kinds = (...where) => near(...where).map((i) => cover.low[i]);
    expect(kinds(3, 4.5, 0, 6).join('')).toBe('11111111');
    expect(kinds(1, 8.4, 0, 2.4).join('')).toBe('0000');
    expect(kinds(2, 12, 0, 3.6).join('')).toBe('0000');
    expect([kinds(3, 17.5, 0, 3), kinds(2, 12, 0, 7.6)]).toEqual([[], []]);
  });

  test('is found by distance in three dimensions', () => {
    const expected = points.filter((i) => Math.hypot(cover.x[i] - 13, cover.y[i] - 3, cover.z[i] - 9) <= 6);
    expect(near(6, 13, 3, 9).sort((a, b) => a - b)).toEqual(expected);
  });
});

test('a mirror-symmetric level has mirror-symmetric polygons and cover', () => {
  const half = [box(2.13, 0, 1, 3.4, 1.1, 4.27), box(6.05, 0, 6, 6.85, 3, 6.8), box(0.6, 0, 9, 9, 3, 9.15)];
  const mirrored = half.map(({ min, max }) => box(-max[0], 0, min[2], -min[0], max[1], max[2]));
  const { nav, cover } = bakeLevel({ boxes: [box(-12, -0.2, 0, 12, 0, 14), ...half, ...mirrored] });
  const spots = (side) => Array.from(cover.x, (x, i) => [x * side, cover.z[i], cover.peekX[i] * side, cover.peekZ[i]]);
  const edges = (side) =>
    Array.from(nav.twin, (_, edge) => {
      const [ax, az, bx, bz] = nav.edges.subarray(edge * 6);
      return [(ax + bx) * side, az + bz];
    });
  const sorted = (rows) => rows.map((row) => row.map((value) => Math.round(value * 1e5) + 0).join()).sort();
  expect(sorted(spots(-1))).toEqual(sorted(spots(1)));
  expect(sorted(edges(-1))).toEqual(sorted(edges(1)));
});

describe('a saved level', () => {
  const level = bakeLevel({ ...house(), mesh: meshOf([box(20, 0, 1, 21, 1, 2)]) });
  const saved = saveLevel(level);

  test('loads as it was, from bytes at any offset', () => {
    const shifted = new Uint8Array(saved.length + 1);
    shifted.set(saved, 1);
    expect(loadLevel(shifted.subarray(1))).toEqual(level);
  });

  test('loads as nothing when cut short or changed', () => {
    for (const length of [0, 7, 16, saved.length - 8]) expect(loadLevel(saved.subarray(0, length))).toBeNull();
    for (let at = 0; at < saved.length; at += at < 20 ? 1 : 997)
      expect(loadLevel(saved.with(at, saved[at] ^ 4))).toBeNull();
  });

  test('does not change unless BAKER_VERSION, and so its key, changes too', () => {
    expect([levelKey(house()), createHash('sha1').update(saved).digest('hex')]).toMatchInlineSnapshot(`
      [
        "934e2e8fd5cf4a6611f49ecc70df2318",
        "edb9a2d73c815d6754ca1e8fb1ac404f2c5cf329",
      ]
    `);
  });

  test('has a key that follows its shape and not its looks', () => {
    const keyOf = (change) => levelKey({ boxes: [floor], ...change });
    expect(keyOf({ boxes: [{ ...floor, look: 'marble' }] })).toBe(keyOf({}));
    const changes = [
      {},
      { boxes: [box(0, -0.2, 0, 10, 0, 11)] },
      { doors: house().doors },
      { mesh: meshOf([floor]) },
      { mesh: meshOf([box(0, 0, 0, 1, 1, 1)]) },
    ];
    expect(new Set(changes.map(keyOf)).size).toBe(changes.length);
  });
});
