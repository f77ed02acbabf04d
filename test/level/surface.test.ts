import { describe, expect, test } from 'vitest';
import { randomStream } from '../../src/core/random.ts';
import { Vec3 } from '../../src/core/vec3.ts';
import { bakeLevel } from '../../src/level/bake.ts';
import { isClear } from '../../src/level/sight.ts';
import { canWalkStraight, isInsideSolid, locate, slide } from '../../src/level/surface.ts';
import { box, house, meshOf, placesOn } from './fixtures.ts';

const { boxes, doors } = house();
const shut = Uint8Array.of(0, 0);
const open = Uint8Array.of(1, 1);
const raised = ({ x, y, z }) => new Vec3(x, y + 1.5, z);
const aside = ({ min, max }, { x, z }) =>
  Math.hypot(Math.max(min[0] - x, 0, x - max[0]), Math.max(min[2] - z, 0, z - max[2]));

describe.each([
  ['boxes', { boxes, doors }],
  ['a mesh', { mesh: meshOf(boxes), doors }],
])('on %s', (_, geometry) => {
  const level = bakeLevel(geometry);
  const located = (at, reach = 2) => {
    const point = new Vec3(...at);
    return locate(level, point, reach) < 0 ? null : point;
  };
  const push = (doorOpen, from, to) => {
    const [start, end] = [new Vec3(...from), new Vec3(...to)];
    slide(level, doorOpen, locate(level, start, 0), start, end);
    return end;
  };

  test('a wanderer stays on the real floor, clear of walls, and on its side of shut doors', () => {
    const nextPlace = placesOn(level, 1);
    const random = randomStream(1, 'wander');
    const faults = [];
    let travelled = 0;
    for (let walk = 0; walk < 400; walk++) {
      let { point, polygon } = nextPlace();
      if (level.nav.door[polygon] >= 0) continue;
      const stride = walk % 4 ? 0.3 : 6;
      let [dx, dz] = [0, 0];
      for (let step = 0; step < 100; step++) {
        if (step % 20 === 0) [dx, dz] = [random(), random()].map((share) => (Math.round(share * 8) / 4 - 1) * stride);
        const to = new Vec3(point.x + dx, point.y, point.z + dz);
        polygon = slide(level, shut, polygon, point, to);
        const tops = boxes.filter((solid) => aside(solid, to) < 1e-5).map(({ max }) => max[1]);
        const walls = boxes.filter(({ min, max }) => max[1] > to.y + 0.85 && min[1] < to.y + 1.7);
        const checks = {
          onMesh: locate(level, new Vec3().copy(to), 0) >= 0,
          onFloor: tops.some((top) => Math.abs(top - to.y) < 1e-5),
          clearOfWalls: walls.every((wall) => aside(wall, to) > 0.249),
          sameSide: Math.max(point.y, to.y) > 0 || stride > 1 || point.x < 12.03 === to.x < 12.03,
          inView: stride > 1 || isClear(level, shut, raised(point), raised(to)),
          offDoors: level.nav.door[polygon] < 0,
          noFarther: Math.hypot(to.x - point.x, to.z - point.z) <= Math.hypot(dx, dz) + 1e-6,
        };
        if (Object.values(checks).includes(false)) faults.push({ point, to, ...checks });
        travelled += Math.hypot(to.x - point.x, to.z - point.z);
        point = to;
      }
    }
    expect(faults.slice(0, 3)).toEqual([]);
    expect(travelled).toBeGreaterThan(5000);
  });

  test('a move into a wall keeps the part that runs along it', () => {
    const end = push(open, [11, 0, 5], [13, 0, 10]);
    expect(end.z).toBeCloseTo(10);
    expect(end.x).toBeCloseTo(11.7, 0.8);
  });

  test('a shut door stops a move, even one that starts in the doorway', () => {
    expect(push(open, [11, 0, 3.6], [14, 0, 3.6]).x).toBe(14);
    expect(push(shut, [11, 0, 3.6], [14, 0, 3.6]).x).toBeLessThan(11.8);
    expect(push(shut, [11.9, 0, 3.6], [14, 0, 3.6]).x).toBeLessThan(12.08);
    expect(push(shut, [11.9, 0, 3.6], [10, 0, 3.6]).x).toBe(10);
  });

  test('a straight walk is stopped by walls, shut doors and the wrong storey', () => {
    const from = new Vec3(11, 0, 11.6);
    const walks = (doorOpen, to) => canWalkStraight(level, doorOpen, locate(level, from, 0), from, new Vec3(...to));
    expect(walks(open, [14, 0, 11.6])).toBe(true);
    expect([walks(shut, [14, 0, 11.6]), walks(open, [14, 0, 8]), walks(open, [14, 3, 11.6])]).toEqual([
      false,
      false,
      false,
    ]);
  });

  test('locate keeps to the storey, the side of the wall, and the floor beside a desk', () => {
    expect([1.6, 3.2].map((y) => located([20, y, 10]).y)).toEqual([0, 3]);
    expect(located([12, 0, 8]).x).toBeLessThan(12);
    expect(located([12.06, 0, 8]).x).toBeGreaterThan(12.04);
    expect(located([17.5, 0, 3]).y).toBe(0);
    expect(located([17.5, 0.75, 3]).y).toBe(0.75);
    expect([located([30, 0, 8]), located([20, 9, 10])]).toEqual([null, null]);
  });

  test('a point in a wall, pillar or desk is inside a solid, and one beside them is not', () => {
    const inside = (at) => isInsideSolid(level, new Vec3(...at));
    expect(
      [
        [12.03, 0, 8],
        [8.4, 0, 2.4],
        [17, 0, 3],
      ].map(inside),
    ).toEqual([true, true, true]);
    expect(
      [
        [11.95, 0, 8],
        [7.9, 0, 2.4],
        [17, 0.75, 3],
      ].map(inside),
    ).toEqual([false, false, false]);
  });
});

test('a point in a sealed slot is not pulled through its wall', () => {
  const level = bakeLevel({ boxes: [box(0, -0.2, 0, 8, 0, 8), box(7.4, 0, 0, 7.6, 3, 8)] });
  expect(locate(level, new Vec3(7.8, 0, 4), 2)).toBe(-1);
});
