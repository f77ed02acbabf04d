import { describe, expect, test } from 'vitest';
import { Solids } from '../../soak/solids.ts';
import { Vec3 } from '../../src/core/vec3.ts';
import { bakeLevel } from '../../src/level/bake.ts';
import { coverNear } from '../../src/level/cover.ts';
import { walkableArea } from '../../src/level/inspect.ts';
import { castRay, isClear, isClearOf, SUSPECTS } from '../../src/level/sight.ts';
import { canWalkStraight, locate } from '../../src/level/surface.ts';
import { loadScene } from '../../src/scene/index.ts';
import { shipped, yard } from '../scene/helpers.ts';
import { turner, turnScene } from '../support/turn.ts';
import { house, meshOf, placesOn, pointsIn, route, strayPaths } from './fixtures.ts';

const bank = await shipped('bank');
const square = bakeLevel(bank.level);
const coverOf = ({ cover }) => Array.from(cover.x, (x, i) => [x, cover.y[i], cover.z[i]]);
const distance = (a, b) => Math.hypot(...a.map((value, axis) => value - b[axis]));

describe.each([
  [30, 12],
  [30, 3],
  [45, 12],
  [-100, 4],
])('bank turned by %d degrees and written to %d decimals', async (degrees, decimals) => {
  const turn = turner(degrees);
  const geometry = (await loadScene(turnScene(bank.source, degrees, decimals))).level;
  const level = bakeLevel(geometry);

  test('has the ground, cover and routes of bank', () => {
    expect(Math.abs(walkableArea(level) / walkableArea(square) - 1)).toBeLessThan(0.005);
    const points = coverOf(level);
    const lost = coverOf(square).filter((point) => !points.some((other) => distance(turn(point), other) < 0.4));
    expect(lost.length + Math.abs(points.length - square.cover.count)).toBeLessThan(square.cover.count * 0.05);
    const nextPlace = placesOn(square, 1);
    for (let i = 0; i < 300; i++) {
      const [from, to] = [nextPlace().point.toPoint(), nextPlace().point.toPoint()];
      const expected = route(square, from, to)?.length ?? 0;
      expect(Math.abs((route(level, turn(from), turn(to))?.length ?? 0) - expected)).toBeLessThanOrEqual(
        0.3 + expected * 0.06,
      );
    }
  });

  test('has its lines of sight', () => {
    const nextPoint = pointsIn(square.bounds, 2);
    const open = Uint8Array.from(level.doors, (_, door) => door % 2);
    const differing = Array.from({ length: 5000 }, () => [nextPoint(), nextPoint()]).filter(
      (line) =>
        isClear(square, open, ...line) !== isClear(level, open, ...line.map((end) => new Vec3(...turn(end.toPoint())))),
    );
    expect(differing.length).toBeLessThanOrEqual(decimals > 4 ? 0 : 3);
  });
});

test('a mesh that is turned as a whole has the ground and the cover of one that is not', () => {
  const mesh = meshOf(house().boxes);
  const plain = bakeLevel(mesh);
  const positions = mesh.positions.slice();
  for (let at = 0; at < positions.length; at += 3) positions.set(turner(30)([...positions.subarray(at, at + 3)]), at);
  const turned = bakeLevel({ ...mesh, positions });
  expect(walkableArea(turned)).toBeCloseTo(walkableArea(plain), 0);
  expect(turned.cover.count).toBe(plain.cover.count);
});

test('a thin floor that slants across another cuts no hole in it', async () => {
  const floors = [
    { from: [0, 0], to: [20, 12] },
    { from: [2, 2], to: [10, 10.01], along: [1, 1] },
  ];
  const { level } = await loadScene(yard({ level: { floors } }));
  expect(walkableArea(bakeLevel(level))).toBeCloseTo(19.4 * 11.4, 0);
});

describe.each([3, 10, 22, 30, 45, 60, 80, 135])('a hut at %d degrees in a square yard', async (degrees) => {
  const turn = turner(degrees);
  const hut = turnScene(
    {
      level: {
        rooms: [{ from: [-5, -4], to: [5, 4] }],
        floors: [],
        doors: [{ id: 'only', at: [0.33, 0, 4] }],
        props: [
          { look: 'counter', at: [0, 0, 9] },
          { look: 'pillar', at: [9, 0, 0] },
        ],
        stairs: [{ from: [-9, 0, 3], to: [-9, 3.6, -3] }],
      },
    },
    degrees,
  ).level;
  const floors = [
    { from: [-14, -14], to: [14, 14] },
    { from: [-14, -14], to: [14, 14], y: 3.6 },
  ];
  const { level: geometry } = await loadScene(
    yard({ level: { ...hut, floors, rooms: [{ from: [-30, -30], to: [30, 30] }, ...hut.rooms] } }),
  );
  const level = bakeLevel(geometry);
  const [inside, outside] = [turn([0.33, 0, 2]), turn([0.33, 0, 6])];

  test('is entered by its door alone, and only while that is open', () => {
    expect(route(level, outside, inside).length).toBeCloseTo(4, 1);
    expect(route(level, outside, inside, { barred: Uint8Array.of(1) })).toBeNull();
    const [from, to] = [new Vec3(...outside), new Vec3(...inside)];
    const passes = (open) => canWalkStraight(level, Uint8Array.of(open), locate(level, from, 0), from, to);
    expect([passes(1), passes(0)]).toEqual([true, false]);
  });

  test('has stairs that come up through a floor that is not square to them', () => {
    expect(route(level, turn([-9, 0, 5]), turn([-9, 3.6, -5])).length).toBeLessThan(11.5);
  });

  test('keeps walkers out of its solids, on paths that can be walked', () => {
    expect(strayPaths(level, 500)).toEqual([]);
    const solids = new Solids(geometry);
    const nextPlace = placesOn(level, 5);
    const places = Array.from({ length: 3000 }, () => nextPlace().point.toPoint());
    const chest = ([x, y, z]) => [x, y + 1, z];
    expect(places.filter((place) => solids.blocks(chest(place), chest(place), Uint8Array.of(1), 0.1))).toEqual([]);
  });

  test('stops the lines that trying every box stops, and where it does', () => {
    const solids = new Solids(geometry);
    const nextPoint = pointsIn({ min: [-11, 0.1, -11], max: [11, 3.3, 11] }, 3);
    const suspects = new Int32Array(SUSPECTS);
    for (let i = 0; i < 2000; i++) {
      const [from, to, open] = [nextPoint(), nextPoint(), Uint8Array.of(i % 2)];
      const blocked = solids.blocks(from.toPoint(), to.toPoint(), open);
      expect([isClear(level, open, from, to), isClearOf(level, open, from, to, suspects, 0)]).toEqual([
        !blocked,
        !blocked,
      ]);
      if (!castRay(level, open, from, to) || distance(from.toPoint(), to.toPoint()) === 0) continue;
      expect([-1e-4, 1e-4].map((margin) => solids.blocks(from.toPoint(), to.toPoint(), open, margin))).toEqual([
        false,
        true,
      ]);
    }
  });

  test('has low cover on both sides of its counter, and high cover at its pillar and its door', () => {
    const kindsNear = (place, radius) => {
      const out = new Int32Array(50);
      return [...out.subarray(0, coverNear(level, new Vec3(...turn(place)), radius, out))].map(
        (i) => level.cover.low[i],
      );
    };
    for (const side of [8, 10])
      expect(kindsNear([0, 0, side], 1.4).filter((low) => low).length).toBeGreaterThanOrEqual(2);
    expect(kindsNear([9, 0, 0], 1.2).filter((low) => !low).length).toBeGreaterThanOrEqual(3);
    expect(kindsNear([0.33, 0, 4], 1.8).filter((low) => !low).length).toBeGreaterThanOrEqual(3);
  });
});
