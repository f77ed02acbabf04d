import { expect, test } from 'vitest';
import { parseAxis, summarise, tune } from '../../src/lab/index.ts';
import { sigmoid } from '../../src/lab/search/arithmetic.ts';
import { AGGRESSION, AGILITY, COUNT, ENDURANCE, logistic, room, scripted, withOdds } from './fixtures.ts';

const scene = await room();
const vary = [AGGRESSION, AGILITY, ENDURANCE].map((path) => parseAxis(`${path}=0:1`));
const odds = (values) => logistic(3 * values[ENDURANCE] + values[AGILITY] - 0.5 * values[AGGRESSION] - 2);
const toward = (rate) => ({ target: { team: 'red', rate } });

test('the logistic function agrees with Math.exp', () => {
  for (let logit = -50; logit <= 50; logit += 0.37) expect(sigmoid(logit)).toBeCloseTo(logistic(logit), 11);
});

test('a target is reached, and validated on seeds that the search never used', async () => {
  const seeds = { search: new Set(), validation: new Set() };
  const onRow = ({ group, outcome }) => void seeds[group].add(outcome.seed);
  const result = await tune(scene, { vary, ...toward(0.7), validationRuns: 4000, runner: withOdds(odds), onRow });
  expect(Math.abs(odds(result.best) - 0.7)).toBeLessThan(0.03);
  expect(result).toMatchObject({ verdict: 'reached', runsUsed: 12_000, validation: { runs: 4000 } });
  expect([seeds.search.size, new Set([...seeds.search, ...seeds.validation]).size]).toEqual([12_000, 16_000]);
});

test('a target is reached even where one parameter acts in jumps', async () => {
  const stepped = (values) => logistic(Math.floor(2.9 * values[ENDURANCE]) + values[AGILITY] - 1.7);
  const misses = [];
  for (let seed = 1; seed <= 5; seed++) {
    const { best } = await tune(scene, {
      vary,
      ...toward(0.55),
      validationRuns: 1,
      seed: seed * 1e4,
      runner: withOdds(stepped),
    });
    misses.push(Math.abs(stepped(best) - 0.55));
  }
  expect(Math.max(...misses)).toBeLessThan(0.03);
});

test('on rough odds, the answer to a target is a point that the search has measured at length', async () => {
  const rough = (values) => odds(values) + 0.06 * Math.sin(Object.values(values).reduce((a, b) => 7 * a + 900 * b, 0));
  let meanMiss = 0;
  for (let seed = 1; seed <= 5; seed++) {
    const runner = withOdds(rough);
    const { best } = await tune(scene, { vary, ...toward(0.5), validationRuns: 1, seed: seed * 1e5, runner });
    const there = runner.jobs.filter(({ overrides }) => JSON.stringify(overrides) === JSON.stringify(best));
    expect(there.reduce((runs, { count }) => runs + count, 0)).toBeGreaterThan(600);
    meanMiss += Math.abs(rough(best) - 0.5) / 5;
  }
  // The best point of the smooth odds would miss by 0.038 on average.
  expect(meanMiss).toBeLessThan(0.02);
});

test('the result does not depend on the workers', async () => {
  const [one, many] = await Promise.all(
    [1, 8].map((size) => tune(scene, { vary, maximize: 'red', maxRuns: 400, runner: withOdds(odds, size) })),
  );
  expect(many).toEqual(one);
});

test('a budget is never passed, and goes where it wins most', async () => {
  const runner = withOdds(odds);
  const { best } = await tune(scene, { vary, maximize: 'red', budget: 1.3, maxRuns: 2000, runner });
  const spent = runner.jobs.map(({ overrides }) => Object.values(overrides).reduce((a, b) => a + b));
  expect(Math.max(...spent)).toBeCloseTo(1.3, 8);
  expect(odds(best)).toBeGreaterThan(logistic(1.3) - 0.03);
});

test('whole numbers stay whole, and a list offers its choices', async () => {
  const runner = withOdds(
    (values) => 0.7 - 0.1 * Math.abs(values[COUNT] - 4) - (values['teams.red.brain'] === 'flat') * 0.3,
  );
  const choices = [parseAxis(`${COUNT}=1:6`), parseAxis('teams.red.brain=flat,squad')];
  const { best } = await tune(scene, { vary: choices, maximize: 'red', maxRuns: 2000, runner });
  expect(best).toEqual({ [COUNT]: 4, 'teams.red.brain': 'squad' });
  expect(runner.jobs.every(({ overrides }) => Number.isInteger(overrides[COUNT]))).toBe(true);
});

test('a target beyond the ranges is called unreachable, with the nearest values', async () => {
  const result = await tune(scene, {
    vary,
    ...toward(0.9),
    maxRuns: 2000,
    runner: withOdds((values) => odds(values) / 2),
  });
  expect(result.verdict).toBe('unreachable');
  expect(odds(result.best)).toBeGreaterThan(0.8);
  expect(summarise(result)).toContain('cannot be reached');
});

test('several scenes get one set of values, and the worst map is named', async () => {
  const scenes = [scene, ...(await Promise.all(['Yard', 'Tower'].map((name) => room('red', { name }))))];
  const runner = withOdds((values, { name }) => odds(values) * (name === 'Tower' ? 0.6 : 1));
  const result = await tune(scenes, { vary, ...toward(0.6), maxRuns: 6000, runner });
  expect(result).toMatchObject({ verdict: 'reached', worstScene: 'Tower', runsUsed: 6000, validation: { runs: 3000 } });
  expect(summarise(result)).toContain('The worst map is Tower.');
});

test('runs that all throw reach nothing', async () => {
  const runner = scripted(() => {
    throw new Error('boom');
  });
  const result = await tune(scene, { vary, ...toward(0), maxRuns: 40, validationRuns: 10, runner });
  expect(result).toMatchObject({ verdict: 'missed', failed: 50, validation: { runs: 0 } });
});

test.each([
  [{}, /either a target/],
  [{ ...toward(0.5), maximize: 'red' }, /not both/],
  [toward(60), /from 0 to 1/],
  [{ maximize: 'rad' }, /Did you mean "red"/],
  [{ maximize: 'red', budget: 0.1, vary: [parseAxis(`${AGILITY}=0.5:1`)] }, /below 0.5/],
  [{ maximize: 'red', budget: 1, vary: [parseAxis(`${COUNT}=1:3`)] }, /no varied path/],
])('%j is refused before any run', async (options, message) => {
  const runner = withOdds(odds);
  await expect(tune(scene, { vary, runner, ...options })).rejects.toThrow(message);
  expect(runner.jobs).toEqual([]);
});
