import { expect, test } from 'vitest';
import { advance, command, hashWorld, resetWorld, step, tickOf } from '../../src/sim/index.ts';
import { person, puppet, stage, team, WALLED } from '../support/stage.ts';

const start = async (rest = {}) =>
  (
    await stage({
      level: WALLED,
      teams: { us: team('defend', puppet('me', 1, 8)), them: team('eliminate', person('foe', 25, 8)) },
      ...rest,
    })
  ).world;
const run = { type: 'steer', agent: 'me', move: [1, 0] };

test.each([1, 7, 20, 30, 60, 144, 1000])('at %d frames a second, the run is the same', async (rate) => {
  const [world, plain] = [await start(), await start()];
  const beforeStep = (next) => command(next, { type: 'setPose', agent: 'me', pos: [1 + tickOf(next) / 10, 0, 8] });
  let steps = 0;
  for (let frame = 0; frame < 3 * rate; frame++) steps += advance(world, 1 / rate, { beforeStep }).steps;
  for (let tick = 0; tick < 60; tick++) {
    beforeStep(plain);
    step(plain);
  }
  expect(steps).toBe(60);
  expect(hashWorld(world)).toBe(hashWorld(plain));
});

test('at uneven frames, a runner is drawn where it was one tick ago', async () => {
  const world = await start();
  command(world, run);
  let now = 0;
  for (const seconds of [0.06, 0.001, 0.016, 0.033, 0.4, 0.007, 0.11, 0, 0.05]) {
    now += seconds;
    expect(advance(world, seconds).agents[0].pos[0]).toBeCloseTo(1 + 4 * (now - 0.05), 6);
  }
});

test('nobody is drawn on the way to a far pose, or back to the start', async () => {
  const world = await start();
  command(world, { type: 'setPose', agent: 'me', pos: [12, 0, 8] });
  expect(advance(world, 0.075).agents[0].pos).toEqual([12, 0, 8]);
  resetWorld(world, 1);
  command(world, run);
  step(world);
  expect(advance(world, 0.01).agents[0].pos[0]).toBeCloseTo(1.2);
});

test('a long gap is cut short, time does not run back, and an ended run stays at its end', async () => {
  const world = await start({ endless: false, timeLimit: 5 });
  expect([advance(world, 3600).steps, advance(world, -1).steps]).toEqual([20, 0]);
  expect(advance(world, 3600, { longest: Infinity })).toMatchObject({ tick: 100, steps: 80, share: 1 });
  for (const seconds of [Number.NaN, undefined, '1'])
    expect(() => advance(world, seconds)).toThrow(/number of seconds/);
});
