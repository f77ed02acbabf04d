import { describe, expect, test } from 'vitest';
import { randomStream } from '../../src/core/random.ts';
import { Vec3 } from '../../src/core/vec3.ts';
import { bakeLevel } from '../../src/level/bake.ts';
import { isBlocked, openBarriers } from '../../src/level/barriers.ts';
import { coverNear, isUsable } from '../../src/level/cover.ts';
import { findPath } from '../../src/level/path.ts';
import {
  castRay,
  castShot,
  HIT_FIXED,
  HIT_NOTHING,
  isClear,
  isClearOf,
  isUnobstructed,
  SUSPECTS,
} from '../../src/level/sight.ts';
import { loadLevel, saveLevel } from '../../src/level/store.ts';
import { canWalkStraight, locate, slide } from '../../src/level/surface.ts';
import { box, cornersOf, door, doorsOf, house, meshOf, placesOn, pointsIn, route } from './fixtures.ts';

const obstacle = (id, shape, more) => ({ id, ...shape, present: true, glass: false, ...more });
const coverWhen = (level, open, centre = new Vec3(), radius = 1000) => {
  const out = new Int32Array(level.cover.count);
  return [...out.subarray(0, coverNear(level, centre, radius, out, open))];
};

const { boxes, doors } = house();
/** In a doorway, against walls, overlapping, touching end to end, on the stairs, upstairs, overhead and underfoot. */
const SQUARE = [
  box(11.6, 0, 2.9, 12.5, 2.2, 4.4),
  box(12.04, 0, 8, 18, 2.8, 8.3),
  box(18, 0, 8, 24, 2.8, 8.3),
  box(17, 0, 7, 19.2, 1.1, 9.5),
  box(1.5, 0, 1.5, 3, 1.2, 2.6),
  box(4, 0, 13.9, 4.3, 4, 15.7),
  box(15, 3, 6, 15.2, 5.5, 9),
  box(6, 1.9, 9, 10, 2.3, 10),
  box(7, 0, 6, 9, 0.01, 7),
];
const TURNED = [
  { ...box(5, 0, 10, 11, 2.5, 10.2), along: [0.8, 0.6] },
  { ...box(19, 0, 12, 22, 1.1, 13), along: [0.6, -0.8] },
];

/** Without these, a fresh bake of the mesh drops an upper floor that an obstacle has cut off, as a roof. */
const ROOF_KEEPERS = [9, 20].map((x) => ({ id: `at-${x}`, kind: 'mantle', from: [x, 3, 12], to: [x + 1, 3, 12] }));

describe.each([
  ['square obstacles among boxes', { boxes }, SQUARE, 0],
  ['turned obstacles too', { boxes }, [...SQUARE, ...TURNED], 0.25],
  ['obstacles in a mesh', { boxes: [], mesh: meshOf(boxes), links: ROOF_KEEPERS }, SQUARE, 0.25],
])('%s, switched at random,', (_, solids, shapes, slack) => {
  const level = bakeLevel({ ...solids, doors, obstacles: shapes.map((shape, i) => obstacle(`o${i}`, shape)) });
  const random = randomStream(1, 'switches');
  const trials = Array.from({ length: 12 }, () => {
    const absent = shapes.map(() => Number(random() < 0.5));
    const fresh = bakeLevel({ ...solids, doors, boxes: [...solids.boxes, ...shapes.filter((_, i) => !absent[i])] });
    return { fresh, open: Uint8Array.from([1, 1, ...absent]) };
  });

  test('stop the lines that a fresh bake stops, at the same point', () => {
    const nextPoint = pointsIn(box(0, 0.1, 0, 24, 5, 16), 1);
    const suspects = new Int32Array(SUSPECTS);
    for (let i = 0; i < 6000; i++) {
      const { fresh, open } = trials[i % trials.length];
      const [from, to] = [nextPoint(), nextPoint()];
      const expected = isClear(fresh, null, from, to);
      expect([isClear(level, open, from, to), isClearOf(level, open, from, to, suspects, 0)]).toEqual([
        expected,
        expected,
      ]);
      const [end, freshEnd] = [new Vec3().copy(to), new Vec3().copy(to)];
      expect(castRay(level, open, from, end)).toBe(castRay(fresh, null, from, freshEnd));
      expect(end).toEqual(freshEnd);
    }
  });

  test('leave the ground that a fresh bake has', () => {
    for (const [seed, { fresh, open }] of trials.entries()) {
      const nextPoint = pointsIn(level.bounds, seed);
      for (let i = 0; i < 400; i++) {
        const point = nextPoint();
        point.y = i % 2 ? 0 : 3;
        const stands = (on, state, reach) => locate(on, new Vec3().copy(point), reach, state) >= 0;
        if (stands(level, open, 0)) expect(stands(fresh, null, slack), String(point.toPoint())).toBe(true);
        if (stands(fresh, null, 0)) expect(stands(level, open, slack), String(point.toPoint())).toBe(true);
      }
    }
  });

  test('give the routes of a fresh bake, and they can be walked', () => {
    const nextPlace = placesOn(level, 2);
    const ratios = [];
    for (let i = 0; i < 6000; i++) {
      const { fresh, open } = trials[i % trials.length];
      const places = [nextPlace(), nextPlace()];
      const ends = places.map(({ point }) => point.toPoint());
      if (places.some(({ polygon }) => isBlocked(level, open, polygon))) continue;
      const barred = Uint8Array.of(i % 5 === 0, i % 7 === 0);
      if (places.some(({ polygon }) => level.nav.door[polygon] >= 0)) continue;
      const [path, expected] = [route(level, ...ends, { doorOpen: open, barred }), route(fresh, ...ends, { barred })];
      expect(path === null, JSON.stringify([ends, open, barred])).toBe(expected === null);
      if (!path) continue;
      ratios.push((path.length + 1) / (expected.length + 1));
      const walked = open.map((value, barrier) => (barrier < 2 ? doorsOf(path).includes(barrier) : value));
      let [point, polygon] = [path.from, path.fromPolygon];
      for (const corner of cornersOf(path)) {
        const end = new Vec3().copy(corner);
        polygon = slide(level, walked, polygon, point, end);
        expect(Math.hypot(end.x - corner.x, end.z - corner.z)).toBeLessThan(1e-5);
        point = end;
      }
    }
    // Either may miss the best of several near-equal ways.
    expect(ratios.length).toBeGreaterThan(2000);
    expect(Math.max(...ratios.map((ratio) => Math.abs(Math.log(ratio))))).toBeLessThan(0.25);
    expect(ratios.reduce((sum, ratio) => sum + ratio) / ratios.length).toBeCloseTo(1, 2);
  });

  test('offer only cover that is cover in a fresh bake, and nearly all that it has', () => {
    const placeOf = ({ cover }, i) => new Vec3(cover.x[i], cover.y[i], cover.z[i]);
    let [wanted, missing] = [0, 0];
    for (const { fresh, open } of trials) {
      const { cover } = level;
      for (const i of slack === 0 ? coverWhen(level, open) : []) {
        const [at, peek] = [placeOf(level, i), new Vec3(cover.peekX[i], cover.y[i], cover.peekZ[i])];
        const normal = new Vec3(cover.normalX[i], 0, cover.normalZ[i]);
        expect(
          isUsable(fresh, null, { at, peek, normal, polygon: locate(fresh, at, 0), low: cover.low[i] === 1 }),
        ).toBe(true);
      }
      for (const i of coverWhen(fresh, null)) {
        wanted++;
        if (coverWhen(level, open, placeOf(fresh, i), 1).length === 0) missing++;
      }
    }
    expect(missing / wanted).toBeLessThan(0.05);
  });
});

describe('a wall with a door, a weak panel and a pane of glass', () => {
  const geometry = {
    boxes: [
      box(0, -0.2, 0, 20, 0, 20),
      ...[
        [0, 2],
        [4, 9],
        [11, 17],
        [18.2, 20],
      ].map(([a, b]) => box(9.9, 0, a, 10.1, 3, b)),
    ],
    doors: [door('far', [10, 0, 17.6], 'z')],
    obstacles: [
      obstacle('panel', box(9.9, 0, 2, 10.1, 3, 4)),
      obstacle('pane', box(9.99, 0, 9, 10.01, 3, 11), { glass: true }),
    ],
  };
  const level = loadLevel(saveLevel(bakeLevel(geometry)));
  const whole = openBarriers(geometry);
  const breached = whole.with(1, 1);
  const across = (z) => [new Vec3(5, 1.5, z), new Vec3(15, 1.5, z)];

  test('glass stops feet, hands and shots, but not eyes, and hides nobody', () => {
    expect([isClear(level, whole, ...across(10)), isUnobstructed(level, whole, ...across(10))]).toEqual([true, false]);
    const [from, to] = [new Vec3(5, 0, 10), new Vec3(15, 0, 10)];
    expect(
      [whole, whole.with(2, 1)].map((open) => canWalkStraight(level, open, locate(level, from, 0), from, to)),
    ).toEqual([false, true]);
    expect(coverWhen(level, whole, new Vec3(10, 0, 10), 0.9)).toEqual([]);
  });

  test('a shot tells which obstacle it met', () => {
    expect([3, 10, 6, 17.6].map((z) => castShot(level, whole, ...across(z)))).toEqual([0, 1, HIT_FIXED, HIT_FIXED]);
    expect(castShot(level, breached, ...across(3))).toBe(HIT_NOTHING);
  });

  test('a route follows what its caller believes, and names the obstacles that it counts on being gone', () => {
    const [round, through] = [whole, breached].map((doorOpen) => route(level, [5, 0, 3], [15, 0, 3], { doorOpen }));
    expect([doorsOf(round), round.obstacleCount]).toEqual([[0], 0]);
    expect([through.length, doorsOf(through), [...through.obstacles.subarray(0, through.obstacleCount)]]).toEqual([
      10,
      [],
      [0],
    ]);
    expect(route(level, [5, 0, 3], [15, 0, 3], { doorOpen: whole, barred: Uint8Array.of(1) })).toBeNull();
  });

  test('a breach makes corners to hide behind', () => {
    expect([whole, breached].map((open) => coverWhen(level, open, new Vec3(10, 0, 3), 2).length)).toEqual([0, 4]);
  });

  test('nobody is sent onto the ground of an obstacle, and anyone caught there can leave', () => {
    const [inward, outward] = [route(level, [5, 0, 3], [9.8, 0, 3]), route(level, [9.8, 0, 3], [5, 0, 3])];
    expect([inward, outward].map((path) => findPath(level, Object.assign(path, { doorOpen: whole })))).toEqual([
      'failed',
      'complete',
    ]);
    expect(outward.length).toBeCloseTo(4.8);
    const point = new Vec3(9.8, 0, 3);
    expect(isBlocked(level, whole, locate(level, point, 1, whole))).toBe(false);
    expect(point.x).toBeCloseTo(9.6);
  });
});
