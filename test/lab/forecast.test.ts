import { createLocalRunner, forecast, loadScene, withOverrides } from 'heistlab';
import { expect, it } from 'vitest';
import { playBaseline } from '../../src/lab/forecast.ts';
import { KeptRuns } from '../../src/lab/kept-runs.ts';
import { DUEL } from '../cli/scenes.ts';
import { luck, scripted } from './fixtures.ts';

function counting() {
  const local = createLocalRunner();
  const counter = { played: 0 };
  function run(job, signal) {
    counter.played += job.count;
    return local.run(job, signal);
  }
  return { counter, runner: new KeptRuns({ size: 1, run, close: () => local.close() }) };
}

async function lastOf(before, after, options) {
  let last;
  for await (last of forecast(before, after, { runs: 30, profile: true, ...options }));
  return last;
}

const scene = await loadScene(DUEL);
const tough = (value) => withOverrides(scene, { 'teams.red.traits.endurance': value });

it('plays a baseline once, ahead of time if asked, and forecasts the same as with none kept', async () => {
  const { counter, runner } = counting();
  await playBaseline(scene, { runs: 20, profile: true, runner });
  expect(counter.played).toBe(20);
  await lastOf(scene, tough(0.7), { runner });
  expect(counter.played).toBe(60);
  expect(await lastOf(scene, tough(0.9), { runner })).toEqual(await lastOf(scene, tough(0.9)));
  expect(counter.played).toBe(90);
});

it('tells apart two scenes that differ only in the order of their teams', async () => {
  const { counter, runner } = counting();
  const swapped = await loadScene({ ...DUEL, teams: { blue: DUEL.teams.blue, red: DUEL.teams.red } });
  for (const each of [scene, swapped]) await playBaseline(each, { runs: 5, runner });
  expect(counter.played).toBe(10);
});

it('is as sharp with two thirds of the pairs, given a large baseline', async () => {
  const runner = new KeptRuns(scripted((values, seed) => luck(seed, JSON.stringify(values)) < 0.5));
  const widthOf = ({ teams }) => teams.red.interval[1] - teams.red.interval[0];
  const first = await lastOf(scene, tough(0.7), { runner, runs: 900, profile: false });
  await playBaseline(scene, { runs: 2700, runner });
  const later = await lastOf(scene, tough(0.9), { runner, runs: 600, profile: false });
  expect(later).toMatchObject({ pairs: 600, before: { runs: 2700 }, after: { runs: 600 } });
  expect(widthOf(later) / widthOf(first)).toBeLessThan(1);
});

it('leaves a seed that throws on one side out of both rates', async () => {
  const runner = scripted((values, seed) => {
    if (Object.keys(values).length > 0 && seed <= 10) throw new Error('boom');
    return seed <= 10;
  });
  const { before, after } = await lastOf(scene, tough(0.7), { runner, profile: false });
  expect([before.runs, before.teams.red.wins, after.runs, after.failed]).toEqual([20, 0, 20, 10]);
});
