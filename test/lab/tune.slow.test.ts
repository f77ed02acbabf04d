import { expect, test } from 'vitest';
import { parseAxis, summarise, tune } from '../../src/lab/index.ts';
import { sigmoid } from '../../src/lab/search/arithmetic.ts';
import { withOverrides } from '../../src/scene/index.ts';
import { AGGRESSION, AGILITY, COUNT, ENDURANCE, logistic, room, scripted, withOdds } from './fixtures.ts';

const scene = await room();
const vary = [AGGRESSION, AGILITY, ENDURANCE].map((path) => parseAxis(`${path}=0:1`));
const odds = (values) => logistic(3 * values[ENDURANCE] + values[AGILITY] - 0.5 * values[AGGRESSION] - 2);
const toward = (rate) => ({ target: { team: 'red', rate } });

test('the logistic function agrees with Math.exp', () => {
  for (let logit = -50; logit <= 50; logit += 0.37) expect(sigmoid(logit)).toBeCloseTo(logistic(logit), 11);
});

test('a target is reached, and validated on seeds that the search never used', async () => {
  const rows = [];
  const onRow = (row) => void rows.push(row);
  const result = await tune(scene, { vary, ...toward(0.7), validationRuns: 4000, runner: withOdds(odds), onRow });
  const { runs, wins, firstSeed } = result.validation;
  expect(Math.abs(odds(result.best) - 0.7)).toBeLessThan(0.03);
  expect(result.verdict).toBe('reached');
  expect(runs).toBeGreaterThanOrEqual(4000);
  expect([rows.length, new Set(rows.map(({ outcome }) => outcome.seed)).size]).toEqual(
    Array(2).fill(result.runsUsed + runs),
  );
  const validated = rows.filter(({ outcome }) => outcome.seed >= firstSeed);
  expect(new Set(validated.map(({ values }) => JSON.stringify(values)))).toEqual(
    new Set([JSON.stringify(result.best)]),
  );
  expect(validated.filter(({ outcome }) => outcome.winner === 'red')).toHaveLength(wins);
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
  const result = await tune(scenes, { vary, ...toward(0.6), runner });
  expect(result).toMatchObject({ verdict: 'reached', worstScene: 'Tower' });
  expect(result.validation.runs).toBeGreaterThanOrEqual(3000);
  expect(result.runsUsed + result.validation.runs).toBeLessThanOrEqual(15_000);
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

test('a wide interval confirms nothing, wherever its middle lies', async () => {
  const runner = scripted((_, seed) => seed % 2 === 0);
  const result = await tune(scene, { vary, ...toward(0.5), maxRuns: 20, validationRuns: 2, runner });
  expect(result.validation.winRate).toBeCloseTo(0.5, 1);
  expect(result.verdict).toBe('unconfirmed');
  expect(summarise(result)).toContain('is not confirmed');
});

test('searches stop once confirmed, in under half their runs, and what they confirm is true', async () => {
  let [runs, goneOn] = [0, 0];
  const rough = (values) => odds(values) + 0.025 * Math.sin(Object.values(values).reduce((a, b) => 7 * a + 900 * b, 0));
  for (let seed = 1; seed <= 10; seed++) {
    let validated = 0;
    const onRow = ({ group }) => void (group === 'validation' && validated++);
    const result = await tune(scene, { vary, ...toward(0.6), seed: seed * 1e5, runner: withOdds(rough), onRow });
    expect(result.verdict).toBe('reached');
    for (const rate of [rough(result.best), ...result.validation.interval]) {
      expect(Math.abs(rate - 0.6)).toBeLessThanOrEqual(0.03);
    }
    runs += result.runsUsed + result.validation.runs;
    if (validated > result.validation.runs) goneOn++;
  }
  expect(runs / 10).toBeLessThan(6000);
  expect(goneOn).toBeGreaterThan(0);
});

test('the parameters of a result hold what it ran under, less what the best values cover', async () => {
  const covered = 'roles.rifleman.agility';
  const under = withOverrides(scene, { timeLimit: 40, [covered]: 0.2, [AGILITY]: 0.3 });
  const both = [AGILITY, 'teams.blue.traits.agility'].map((path) => parseAxis(`${path}=0:1`));
  const options = { vary: both, maximize: 'red', maxRuns: 40, validationRuns: 5, runner: withOdds(() => 0.5) };
  const { best, params } = await tune(under, options);
  expect(params).toMatchObject({ timeLimit: 40, ...best });
  expect(withOverrides(scene, params).agents).toEqual(withOverrides(under, best).agents);
});

test('the parameters of several scenes name an entry by its id where its index differs', async () => {
  const ammo = [
    { id: 'a', at: [1, 0, 1] },
    { id: 'b', at: [2, 0, 1] },
  ];
  const scenes = await Promise.all([ammo, ammo.toReversed()].map((boxes) => room('red', { ammo: boxes })));
  const under = scenes.map((each) => withOverrides(each, { 'ammo.b.at.2': 3 }));
  const { params } = await tune(under, {
    vary,
    maximize: 'red',
    maxRuns: 8,
    validationRuns: 1,
    runner: withOdds(odds),
  });
  expect(params['ammo.b.at.2']).toBe(3);
});
