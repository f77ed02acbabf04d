import { expect, test } from 'vitest';
import { InputError } from '../../src/core/errors.ts';
import { parseAxis, summarise, sweep } from '../../src/lab/index.ts';
import { AGGRESSION, AGILITY, COUNT, ENDURANCE, logistic, luck, room, scripted, withOdds } from './fixtures.ts';

const scene = await room();
const axes = (...texts) => texts.map((text) => parseAxis(text));

test('a grid holds every combination, with clean, typed values and the last step', async () => {
  const vary = axes(`${AGILITY}=0.1:0.3:0.1`, 'teams.red.tactics.lure=true,false');
  const { points } = await sweep(scene, { vary, runs: 5, runner: withOdds(() => 0.5) });
  expect(points.map(({ values }) => Object.values(values).join())).toEqual([
    '0.1,true',
    '0.1,false',
    '0.2,true',
    '0.2,false',
    '0.3,true',
    '0.3,false',
  ]);
  expect(points[5]).toMatchObject({ runs: 5, seed: 1, overrides: { 'teams.red.tactics.lure': false } });
});

test('a range of whole numbers needs no step', async () => {
  const { points } = await sweep(scene, { vary: axes(`${COUNT}=1:3`), runs: 1, runner: withOdds(() => 0.5) });
  expect(points.map(({ values }) => values[COUNT])).toEqual([1, 2, 3]);
});

test('a grid ranks what matters first, and doubts what does not', async () => {
  const vary = axes(`${AGILITY}=0:1:0.5`, `${ENDURANCE}=0:1:0.5`);
  const result = await sweep(scene, { vary, runs: 300, runner: withOdds((values) => 0.2 + 0.6 * values[ENDURANCE]) });
  expect(result.ranking.red).toMatchObject([
    { path: ENDURANCE, clear: true },
    { path: AGILITY, swing: 0, clear: false },
  ]);
  expect(result.ranking.red[0].swing).toBeCloseTo(0.6, 1);
  expect(summarise(result)).toMatch(/agility +0.0 points +could be noise/);
});

test('a grid pools independent points to see a small effect, and seldom sees one that is not there', async () => {
  const vary = axes(`${AGILITY}=0,1`, `${ENDURANCE}=0:1:0.1`);
  const runner = scripted((values, seed) => luck(seed, JSON.stringify(values)) < 0.35 + 0.25 * values[AGILITY]);
  const called = { [AGILITY]: 0, [ENDURANCE]: 0 };
  for (let trial = 0; trial < 20; trial++) {
    const { ranking } = await sweep(scene, { vary, runs: 30, seed: 100 * trial, runner });
    for (const { path, clear } of ranking.red) called[path] += clear;
  }
  expect(called[AGILITY]).toBeGreaterThanOrEqual(19);
  expect(called[ENDURANCE]).toBeLessThanOrEqual(2);
});

test('a sample fills each range and finds the parameters that matter, a hump included', async () => {
  const idle = ['agility', 'endurance', 'aggressiveness'].map((trait) => `teams.blue.traits.${trait}`);
  const vary = axes(...[...idle, AGGRESSION, AGILITY, ENDURANCE].map((path) => `${path}=0:1`));
  const runner = withOdds((values) => logistic(3 * values[ENDURANCE] - 1 - 6 * (values[AGGRESSION] - 0.5) ** 2));
  const { points, ranking } = await sweep(scene, { vary, sample: 60, runs: 40, runner });
  for (const { path } of vary) expect(new Set(points.map(({ values }) => Math.round(values[path] * 10))).size).toBe(11);
  expect(ranking.red.filter(({ clear }) => clear).map(({ path }) => path)).toEqual([ENDURANCE, AGGRESSION]);
});

test.each([
  [[], /at least one/],
  [['teams.red.traits.agilty=0:1:0.5'], /Unknown path/],
  [[`${AGILITY}=1:0:0.1`], /empty/],
  [[`${AGILITY}=0:1:0`], /above 0/],
  [[`${AGILITY}=0:1`], /needs a step/],
  [[`${AGILITY}=0:2:0.5`], /agility=2/],
  [[`${AGILITY}=0.5,high`], /agility=high/],
  [[`${AGILITY}=0.5,,1`], /empty value/],
  [[`${AGILITY}=0:x`], /not of the form/],
  [[`${COUNT}=1:3:0.5`], /count=1.5/],
  [[`${AGILITY}=0:1:1e-12`], /the most is 10000/],
  [[`${AGILITY}=0,1`, `${AGILITY.toUpperCase()}=0,1`], /twice/],
  [[AGILITY, ENDURANCE, AGGRESSION].map((path) => `${path}=0:1:0.01`), /101 x 101 x 101 = 1030301 points/],
  [[`${AGILITY}=0,1`, 'teams.red.roles.rifleman.agility=0,1'], /reach no agent/],
])('%j is refused before any run', async (texts, message) => {
  const runner = withOdds(() => 0.5);
  const error = await (async () => sweep(scene, { vary: axes(...texts), runner }))().catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(message);
  expect(runner.jobs).toEqual([]);
});
