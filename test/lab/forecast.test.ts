import { createLocalRunner, forecast, loadScene, withOverrides } from 'heistlab';
import { expect, it } from 'vitest';
import { playBaseline } from '../../src/lab/forecast.ts';
import { rememberRuns } from '../../src/lab/remember-runs.ts';
import { DUEL } from '../cli/scenes.ts';

function counting() {
  const local = createLocalRunner();
  const counter = { played: 0 };
  function run(job, signal) {
    counter.played += job.count;
    return local.run(job, signal);
  }
  return { counter, runner: rememberRuns({ size: 1, run, close: () => local.close() }) };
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
