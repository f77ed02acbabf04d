import { expect, test } from 'vitest';
import { compare, forecast, pairedInterval, summarise } from '../../src/lab/index.ts';
import { withOverrides } from '../../src/scene/index.ts';
import { AGILITY, luck, room, scripted } from './fixtures.ts';

const scene = await room();
const variant = { [AGILITY]: '0.9' };

test('the same seeds run both ways, and those that flip are named', async () => {
  const runner = scripted((values, seed) => (values[AGILITY] === 0.9 ? seed > 2 && seed <= 70 : seed <= 50));
  const rows = [];
  const result = await compare(scene, { variant, runs: 100, runner, onRow: (row) => void rows.push(row) });
  expect(result.teams.red).toEqual({
    difference: 0.18,
    interval: pairedInterval(20, 2, 100),
    gained: 20,
    lost: 2,
    clear: true,
  });
  expect(result.teams.blue.difference).toBe(-0.18);
  expect([result.base.teams.red.wins, result.variant.teams.red.wins]).toEqual([50, 68]);
  expect(result.variant.overrides).toEqual({ [AGILITY]: 0.9 });
  expect(result.flipped.slice(1, 3)).toMatchObject([
    { seed: 2, base: 'red', variant: 'blue' },
    { seed: 51, base: 'blue', variant: 'red' },
  ]);
  expect(rows.slice(0, 3).map(({ group, outcome }) => `${group} ${outcome.seed}`)).toEqual([
    'base 1',
    'variant 1',
    'base 2',
  ]);
  expect(summarise(result)).toContain('red wins more often: +18.0 points');
});

test('a seed that throws on either side is no pair', async () => {
  const runner = scripted((values, seed) => {
    if (values[AGILITY] && seed <= 10) throw new Error('boom');
    return true;
  });
  const result = await compare(scene, { variant, runs: 30, runner });
  expect(result).toMatchObject({
    pairs: 20,
    failed: 10,
    flips: 0,
    base: { runs: 20 },
    variant: { runs: 20, failed: 10 },
  });
  expect(summarise(result)).toContain('No clear change for red');
  expect(summarise(result).split('\n')[1]).toContain('can skew');
});

test('variants that differ only in their random streams are called different in at most 7% of 1,000 trials', async () => {
  const runner = scripted((values, seed) => luck(seed, JSON.stringify(values)) < 0.6);
  let fooled = 0;
  for (let trial = 0; trial < 1000; trial++) {
    if ((await compare(scene, { variant, runs: 60, seed: 60 * trial, runner })).teams.red.clear) fooled++;
  }
  expect(fooled).toBeLessThanOrEqual(70);
  expect(fooled).toBeGreaterThan(20);
}, 60_000);

test('an unknown path, or no change at all, is refused', async () => {
  await expect(compare(scene, { variant: { 'teams.red.traits.agilty': 1 } })).rejects.toThrow(/agility/);
  await expect(compare(scene, { variant: {} })).rejects.toThrow(/needs a value/);
});

test('a forecast sharpens as it goes, and is unclear until it is clear', async () => {
  const runner = scripted((values, seed) => luck(seed, JSON.stringify(values)) < (values[AGILITY] ? 0.7 : 0.5));
  const updates = [];
  for await (const { teams } of forecast(scene, withOverrides(scene, variant), { runs: 400, runner }))
    updates.push(teams.red);
  const [first, last] = [updates[0], updates.at(-1)];
  expect([updates.length, first.clear, last.clear]).toEqual([40, false, true]);
  expect(last.interval[1] - last.interval[0]).toBeLessThan((first.interval[1] - first.interval[0]) / 3);
});
