import { expect, test } from 'vitest';
import { CROUCHED_EYE_HEIGHT, EYE_HEIGHT, FALLEN_HEAD_HEIGHT } from '../../src/core/units.ts';
import { Vec3 } from '../../src/core/vec3.ts';
import { bakeLevel } from '../../src/level/bake.ts';
import { Shadow } from '../../src/level/shadow.ts';
import { isClear } from '../../src/level/sight.ts';
import { box, pointsIn } from './fixtures.ts';

const CROWD = 200;

test.each([
  ['a wall along x', box(5, 0, 9.9, 15, 3, 10.1)],
  ['a wall along z', box(9.9, 0, 5, 10.1, 3, 15)],
  ['a turned wall', { ...box(5, 0, 9.9, 15, 3, 10.1), along: [0.6, 0.8] }],
  ['a wall turned from along z', { ...box(9.9, 0, 5, 10.1, 3, 15), along: [0.6, -0.8] }],
  ['a wall that hangs clear of the floor', box(5, 0.8, 9.9, 15, 3, 10.1)],
])('the shadow of %s drops most of those whom it hides, and nobody else', (_, wall) => {
  const level = bakeLevel({ boxes: [wall, box(0, -0.2, 0, 20, 0, 20)], doors: [] });
  const nextPoint = pointsIn(box(0, 0, 0, 20, 2, 20), 1);
  const shadow = new Shadow();
  let hidden = 0;
  let dropped = 0;
  for (let look = 0; look < 100; look++) {
    const eye = nextPoint();
    eye.y += CROUCHED_EYE_HEIGHT;
    const feet = Array.from({ length: CROWD }, nextPoint);
    const places = Object.fromEntries([...'xyz'].map((axis) => [axis, Float64Array.from(feet, (at) => at[axis])]));
    const found = Int32Array.from(feet.keys());
    const kept = [...found.subarray(0, shadow.cast(level, 0, eye) ? shadow.sift(places, found, 0, CROWD) : CROWD)];
    const seen = [...feet.keys()].filter((who) => {
      const { x, y, z } = feet[who];
      return [FALLEN_HEAD_HEIGHT, EYE_HEIGHT].some((height) => isClear(level, null, eye, new Vec3(x, y + height, z)));
    });
    expect(kept.filter((who) => seen.includes(who))).toEqual(seen);
    hidden += CROWD - seen.length;
    dropped += CROWD - kept.length;
  }
  expect(dropped).toBeGreaterThan(hidden / 2);
});
