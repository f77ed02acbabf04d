import { expect, test } from 'vitest';
import { batch, compare, expectBehaviour, renderReport, summarise, sweep, tune } from '../../src/lab/index.ts';
import { zAmong } from '../../src/lab/intervals.ts';
import { Mean, PairedMeans } from '../../src/lab/means.ts';
import { AGGRESSION, AGILITY, ENDURANCE, logistic, luck, room, withOdds } from './fixtures.ts';
import { offices } from './offices.ts';

/** A runner whose odds are known, and whose metrics are too. */
function withMetrics(chance, metricsOf) {
  const runner = withOdds(chance);
  const run = async (job) =>
    (await runner.run(job)).map((outcome) => ({ ...outcome, seen: { metrics: metricsOf(job.overrides, outcome) } }));
  return { ...runner, run };
}

test('intervals agree with tables', () => {
  expect([1, 5, 50, 5000].map((questions) => +zAmong(questions).toFixed(3))).toEqual([1.96, 2.576, 3.291, 4.417]);
  // Student's sleep data, for which the paired interval is 0.700 to 2.460.
  const paired = new PairedMeans();
  const second = [1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4];
  for (const [i, first] of [0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0, 2].entries()) paired.add(first, second[i]);
  expect(paired.interval()).toEqual([expect.closeTo(0.7, 2), expect.closeTo(2.46, 2)]);
  expect(new Mean().interval()).toEqual([-Infinity, Infinity]);
});

test('a difference with gaps on both sides covers the truth 95 times in 100', () => {
  let covered = 0;
  for (let trial = 0; trial < 1000; trial++) {
    const paired = new PairedMeans();
    for (let seed = trial * 100; seed < trial * 100 + 100; seed++) {
      const value = (side) => (luck(seed, `${side} gap`) < 0.3 ? null : 5 * luck(seed) + luck(seed, side));
      paired.add(value('base'), value('variant'));
    }
    const [low, high] = paired.interval();
    if (low < 0 && high > 0) covered++;
  }
  expect(covered).toBeGreaterThan(925);
  expect(covered).toBeLessThan(975);
});

test('a failed expectation names the command that opens the moment', async () => {
  const scene = await offices();
  const metrics = { length: 'seconds' };
  const passed = await expectBehaviour(scene, {
    runs: 4,
    metrics,
    never: 'event == "alarm"',
    expect: { length: [1, 90], red: [0, 1] },
  });
  expect(passed.metrics.length).toMatchObject({ kind: 'number', runs: 4, mean: expect.closeTo(passed.meanSeconds) });
  await expect(expectBehaviour(scene, { runs: 4, never: 'event == "fall"' })).rejects.toThrow(
    /heistlab open offices.json --seed 1 --tick \d+ --agent (red|blue)\./,
  );
  await expect(expectBehaviour(scene, { runs: 4, metrics, expect: { length: [0, 1] } })).rejects.toThrow(
    `heistlab open offices.json --seed ${passed.metrics.length.highest.seed}`,
  );
  await expect(
    expectBehaviour(scene, { runs: 4, metrics: { none: 'first(event == "alarm")' }, expect: { none: [0, 9] } }),
  ).rejects.toThrow('without a value');
  await expect(expectBehaviour(scene, { runs: 4 })).rejects.toThrow('could not fail');
});

test.each([
  [{ red: 'alarm' }, /names a team/],
  [{ '<b>': 'alarm' }, /cannot name a metric/],
  [{ a: 'secnds' }, /Did you mean "seconds"/],
  [{ a: 'winner' }, /a metric is a number/],
  [{ a: 'winner == "rde"' }, /Did you mean "red"/],
  [{ a: 'health > 1' }, /inside count/],
  [{ a: '1 + count(rol == "medic")' }, /column 11: unknown field "rol"/],
  [{ a: 'sum(event == "shot")' }, /write sum\(damage/],
])('a wrong metric is refused: %o', async (metrics, message) => {
  await expect(batch(await room(), { metrics })).rejects.toThrow(message);
});

test('a comparison shows what a change does to behaviour, and nothing for no change', async () => {
  const scene = await offices();
  const options = { runs: 30, metrics: { heals: 'event == "heal" && team == "red"' }, details: true };
  const result = await compare(scene, { ...options, variant: { 'teams.red.roles.medic.medkits': 0 } });
  expect(result.metrics.heals).toMatchObject({ clear: true, difference: -result.base.metrics.heals.mean });
  expect(result.behaviour).toContainEqual(
    expect.objectContaining({ team: 'red', role: 'medic', name: 'healAlly', variant: 0 }),
  );
  expect(summarise(result)).toMatch(/heals is lower/);
  expect(renderReport(result)).toContain('time on healAlly');
  const same = await compare(scene, { ...options, runs: 10, variant: { lockTime: 9 } });
  expect([same.behaviour, same.metrics.heals.clear]).toEqual([[], false]);
});

test('a sweep ranks the parameters by a metric, in its own unit', async () => {
  const runner = withMetrics(
    () => 0.5,
    (values, { seed }) => ({ length: 100 + 40 * values[AGILITY] + 30 * luck(seed, JSON.stringify(values)) }),
  );
  const vary = [ENDURANCE, AGILITY].map((path) => ({ path, from: 0, to: 1, step: 0.5 }));
  const result = await sweep(await room(), { runner, vary, runs: 60, metrics: { length: 'seconds' }, details: true });
  const [first, second] = result.metricRanking.length;
  expect([first.path, first.clear, second.clear]).toEqual([AGILITY, true, false]);
  expect(first.swing).toBeCloseTo(40, -1);
  expect(first.curve[0].mean).toBeCloseTo(115, -1);
  expect(renderReport(result)).toContain('What moves length');
});

test('one tuning reaches a win rate and a share of the wins', async () => {
  const odds = (values) => logistic(4 * values[ENDURANCE] + values[AGGRESSION] - 2.5);
  const quietness = (values) => logistic(1 - 4 * values[AGGRESSION]);
  const runner = withMetrics(odds, (values, { seed, winner }) => ({
    quiet: winner === 'red' ? luck(seed, 'quiet') < quietness(values) : null,
  }));
  const result = await tune(await room(), {
    runner,
    vary: [ENDURANCE, AGGRESSION].map((path) => ({ path, from: 0, to: 1 })),
    metrics: { quiet: 'winner == "red" ? !alarm : null' },
    target: [
      { metric: 'quiet', value: 0.33 },
      { team: 'red', rate: 0.6 },
    ],
  });
  expect(result.verdict).toBe('reached');
  expect(Math.abs(odds(result.best) - 0.6)).toBeLessThan(0.03);
  expect(Math.abs(quietness(result.best) - 0.33)).toBeLessThan(0.03);
  expect(summarise(result)).toMatch(/red tuned toward 60.0% and quiet toward 33.0%/);
});

test('a number is tuned to a target, to its highest, or found out of reach', async () => {
  const length = (values) => 60 + 100 * values[AGILITY];
  const runner = withMetrics(
    () => 0.5,
    (values, { seed }) => ({ length: length(values) + 80 * (luck(seed, 'length') - 0.5) }),
  );
  const options = { runner, vary: [{ path: AGILITY, from: 0, to: 1 }], metrics: { length: 'seconds' }, maxRuns: 4000 };
  const aimed = await tune(await room(), { ...options, target: { metric: 'length', value: 90 } });
  expect(aimed.verdict).toBe('reached');
  expect(Math.abs(length(aimed.best) - 90)).toBeLessThan(aimed.aims[0].tolerance);
  expect(aimed.aims[0].tolerance).toBeLessThan(3);
  expect((await tune(await room(), { ...options, maximize: 'length' })).best[AGILITY]).toBeGreaterThan(0.9);
  const far = await tune(await room(), { ...options, target: { metric: 'length', value: 200 } });
  expect([far.verdict, far.best[AGILITY] > 0.9]).toEqual(['unreachable', true]);
});
