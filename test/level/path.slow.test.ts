import { describe, expect, test } from 'vitest';
import { Vec3 } from '../../src/core/vec3.ts';
import { bakeLevel } from '../../src/level/bake.ts';
import { Hazards } from '../../src/level/hazards.ts';
import { routerFor } from '../../src/level/routing/router.ts';
import { loadScene } from '../../src/scene/index.ts';
import { shippedSceneText } from '../../src/scene/shipped.ts';
import { box, cornersOf, door, doorsOf, house, meshOf, placesOn, route, strayPaths } from './fixtures.ts';

const { boxes, doors } = house();

describe.each([
  ['boxes', { boxes, doors }],
  ['a mesh', { mesh: meshOf(boxes), doors }],
])('on %s', (_, geometry) => {
  const level = bakeLevel(geometry);
  const [west, east] = [
    [10, 0, 5],
    [14, 0, 5],
  ];

  test('every path can be walked from corner to corner', () => {
    expect(strayPaths(level, 3000)).toEqual([]);
  });

  test('barred doors are gone round, and fail the path when there is no other way', () => {
    const barring = (...barred) => route(level, west, east, { barred: Uint8Array.from(barred) });
    expect([doorsOf(barring(0, 0)), doorsOf(barring(1, 0)), barring(1, 1)]).toEqual([[0], [1], null]);
  });

  test('stairs lead to the upper storey', () => {
    const corners = cornersOf(route(level, [20, 0, 8], [20, 3, 8]));
    expect(corners.some(({ x }) => x < 3)).toBe(true);
    expect(corners.at(-1).toPoint()).toEqual([20, 3, 8]);
  });

  test('earlier requests do not change an answer', () => {
    const fresh = structuredClone(level);
    expect(cornersOf(route(level, [1, 0, 1], [22, 3, 14]))).toEqual(cornersOf(route(fresh, [1, 0, 1], [22, 3, 14])));
  });
});

test.each(['bank', 'skirmish'])(
  'among equal ways in %s, the choice does not depend on the order of requests',
  async (name) => {
    const level = bakeLevel((await loadScene(await shippedSceneText(name))).level);
    const nextPlace = placesOn(level, 4);
    const requests = Array.from({ length: 20_000 }, () => [nextPlace().point.toPoint(), nextPlace().point.toPoint()]);
    const answers = (on, asked) => asked.map(([from, to]) => String(route(on, from, to)?.length));
    const backward = answers(structuredClone(level), requests.toReversed()).reverse();
    expect(answers(level, requests).filter((answer, i) => answer !== backward[i])).toEqual([]);
  },
);

test('a path over open ground is one straight line', () => {
  const level = bakeLevel({ boxes: [box(0, -0.2, 0, 120, 0, 90)] });
  const nextPlace = placesOn(level, 3);
  const counts = Array.from(
    { length: 500 },
    () => route(level, nextPlace().point.toPoint(), nextPlace().point.toPoint()).count,
  );
  expect(new Set(counts)).toEqual(new Set([1]));
});

describe('round a long block', () => {
  const level = bakeLevel({ boxes: [box(0, -0.2, 0, 30, 0, 20), box(5, 0, 8, 25, 3, 12)] });

  test('the path is the shorter side, a radius from its corners', () => {
    const path = route(level, [2, 0, 9], [28, 0, 9]);
    expect(path.count).toBe(3);
    expect(path.length).toBeCloseTo(20.6 + 2 * Math.hypot(2.7, 1.3));
  });

  test('an eye to avoid sends it along the hidden side', () => {
    const path = route(level, [2, 0, 9], [28, 0, 9], { avoid: new Vec3(15, 1.6, 1) });
    expect(Math.max(...cornersOf(path).map(({ z }) => z))).toBeGreaterThan(12);
  });
});

test('paths across a town, too large for a table of distances, can be walked and are nearly the shortest', () => {
  const blocks = Array.from({ length: 40 * 40 }, (_, i) => [(i % 40) * 8, Math.floor(i / 40) * 8]);
  const level = bakeLevel({
    boxes: [box(0, -0.2, 0, 320, 0, 320), ...blocks.map(([x, z]) => box(x + 3, 0, z + 3, x + 5, 3, z + 5))],
  });
  expect(strayPaths(level, 100)).toEqual([]);
  expect(route(level, [1, 0, 1], [319, 0, 200]).length).toBeLessThan(Math.hypot(318, 199) * 1.08);
});

test('any set of barred doors gives the path that a search would, however many sets came before', () => {
  const gates = [0, 1, 2, 3, 4, 5];
  const level = bakeLevel({
    boxes: [
      box(0, -0.2, 0, 24, 0, 10),
      ...[...gates, 6].map((i) => box(Math.max(0, i * 4 - 1.4), 0, 4.9, Math.min(24, i * 4 + 1.4), 3, 5.1)),
    ],
    doors: gates.map((i) => door(`gate ${i}`, [i * 4 + 2, 0, 5], 'x')),
  });
  for (let bits = 0; bits < 128; bits++) {
    const barred = Uint8Array.from(gates, (i) => (bits >> i) & 1);
    const expected = barred.includes(0) ? [barred.indexOf(0)] : null;
    // An eye under the floor sees nothing, so avoiding it only makes the router search.
    for (const avoid of [null, new Vec3(0, -0.1, 0)]) {
      const path = route(level, [1, 0, 2], [1, 0, 8], { barred, avoid });
      expect(path && doorsOf(path)).toEqual(expected);
    }
  }
});

test('a way into one hazard still goes round another', () => {
  const level = bakeLevel({ boxes: [box(0, -0.2, 0, 40, 0, 20), box(10, 0, 8, 30, 3, 11)] });
  const hazards = Object.assign(new Hazards(), { radius: 4, toll: 60 });
  for (const centre of [new Vec3(20, 0, 6), new Vec3(36, 0, 9)]) hazards.add(centre);
  const [from, to] = [new Vec3(4, 0, 9), new Vec3(36, 0, 9)];
  expect([hazards.unavoidable(from, to), hazards.unavoidable(to, from), hazards.unavoidable(to, to)]).toEqual([
    1, 0, 0,
  ]);
  const sideOf = (request) => Math.sign(cornersOf(route(level, from.toPoint(), to.toPoint(), request))[0].z - 9);
  expect([sideOf({}), sideOf({ hazards })]).toEqual([-1, 1]);
});

test("a level's table of routes starts small, and gives the same paths once it has grown", async () => {
  const level = bakeLevel((await loadScene(await shippedSceneText('bank'))).level);
  const { table } = routerFor(level);
  const first = table.rows.byteLength;
  expect(first).toBeLessThan(1e6);
  const nextPlace = placesOn(level, 4);
  const requests = Array.from({ length: 200 }, () => [nextPlace().point.toPoint(), nextPlace().point.toPoint()]);
  const answers = () => requests.map(([from, to]) => route(level, from, to)?.length);
  const growing = answers();
  expect(table.rows.byteLength).toBeGreaterThan(4 * first);
  expect(answers()).toEqual(growing);
});
