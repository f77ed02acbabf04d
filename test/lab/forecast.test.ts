import { createLocalRunner, forecast, loadScene, withOverrides } from 'heistlab';
import { expect, it } from 'vitest';
import { randomStream } from '../../src/core/random.ts';
import { Baseline } from '../../src/lab/baseline.ts';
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

/** Pairs in which a result flips `steep` times as often as usual at the narrowest margin, and less at wide ones. */
function drawPairs(random, count, { rate, gain, loss, steep = 1 }) {
  const run = (won, margin) => ({ winners: won ? ['red'] : [], margins: { red: margin } });
  return Array.from({ length: count }, () => {
    const [won, width] = [random() < rate, random()];
    const flips = random() < (won ? loss : gain) * (steep + (2 - 2 * steep) * width);
    return [run(won, won ? width : -width), run(won !== flips, 0)];
  });
}

const baselineOf = (pairs) =>
  new Baseline(
    'red',
    pairs.map(([base]) => base),
  );

it('is sharper when narrow results are the ones that flip', () => {
  const [flat, steep] = [1, 2].map((steep) => {
    const pairs = drawPairs(randomStream(1, 'trials'), 12_000, { rate: 0.5, gain: 0.4, loss: 0.4, steep });
    const baseline = baselineOf(pairs);
    for (const pair of pairs.slice(0, 1000)) baseline.addPair(...pair);
    const [low, high] = baseline.difference().interval;
    return high - low;
  });
  expect(steep / flat).toBeLessThan(0.95);
});

it.each([
  [0.5, 0.5, 0.5, 1],
  [0.5, 0.3, 0.15, 1],
  [0.5, 0.3, 0.15, 2],
  [0.9, 0.4, 0.1, 1],
  [0.9, 0.4, 0.03, 2],
  [0.03, 0.01, 0.5, 1],
  [0.6, 0.01, 0, 1],
])(
  'from a rate of %d, with gains of %d, losses of %d and a slope of %d, holds the truth at every update in 93% of trials',
  (rate, gain, loss, steep) => {
    const truth = (1 - rate) * gain - rate * loss;
    const random = randomStream(1, 'trials');
    let misled = 0;
    for (let trial = 0; trial < 400; trial++) {
      const pairs = drawPairs(random, 3000, { rate, gain, loss, steep });
      const baseline = baselineOf(pairs);
      const isEverWrong = pairs.slice(0, 1000).some((pair, index) => {
        baseline.addPair(...pair);
        if ((index + 1) % 10 !== 0) return false;
        const [low, high] = baseline.difference().interval;
        return truth < low || truth > high;
      });
      if (isEverWrong) misled++;
    }
    expect(misled).toBeLessThanOrEqual(28);
  },
);
