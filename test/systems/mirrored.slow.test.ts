import { expect, test } from 'vitest';
import { createWorld, resetWorld, runToEnd } from '../../src/sim/index.ts';
import { bake, sceneOf, stage, team, WEST, YARD } from '../support/stage.ts';

const mirrored = (z, facing) => ({
  red: team('eliminate', { role: 'rifleman', count: 3, at: [6, 0, z], facing }),
  blue: team('eliminate', { role: 'rifleman', count: 3, at: [24, 0, z], facing: facing && [-facing[0], facing[1]] }),
});

test.each([
  [8, undefined],
  [4, undefined],
  [8, WEST],
  [4, [0, 1]],
  [8, [0, -1]],
])('counts at z = %i facing %j spread in mirror image', async (z, facing) => {
  const places = (await stage({ teams: mirrored(z, facing) })).frame().agents.map(({ pos }) => pos);
  for (const [index, [x, y, z]] of places.slice(0, 3).entries())
    expect(places[index + 3]).toEqual([30 - x, y, z].map((value) => expect.closeTo(value, 6)));
});

test('a mirrored fight is even, whichever team is listed first', async () => {
  const { red, blue } = mirrored(8);
  const wins = { red: 0, blue: 0, first: 0 };
  for (const [order, teams] of [
    { red, blue },
    { blue, red },
  ].entries()) {
    const scene = await sceneOf({ level: YARD, endless: false, timeLimit: 120, teams });
    const world = createWorld(scene, bake(scene));
    for (let run = 0; run < 300; run++) {
      resetWorld(world, order * 1000 + run);
      const { winner } = runToEnd(world);
      if (winner) wins[winner]++;
      if (winner === scene.teams[0].name) wins.first++;
    }
  }
  const decided = wins.red + wins.blue;
  // Four standard deviations of a fair coin: about 8 points.
  const margin = 2 * Math.sqrt(decided);
  expect(decided).toBeGreaterThan(500);
  expect(Math.abs(wins.red - decided / 2)).toBeLessThan(margin);
  expect(Math.abs(wins.first - decided / 2)).toBeLessThan(margin);
});
