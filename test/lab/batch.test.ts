import { parse } from 'csv-parse/sync';
import { describe, expect, test } from 'vitest';
import { InputError } from '../../src/core/errors.ts';
import { batch, parseExpectation, runTable, summarise, wilson } from '../../src/lab/index.ts';
import { withOverrides } from '../../src/scene/index.ts';
import { AGILITY, room, scripted, withOdds } from './fixtures.ts';

const scene = await room();
const yard = await room('red', { name: 'Yard' });

async function toCsv(scenes, options) {
  const table = runTable();
  const lines = [];
  const result = await batch(scenes, { ...options, onRow: (row) => void lines.push(table.lines(row)) });
  return { result, header: table.header, lines };
}

test('run i has the first seed plus i, and rows come in that order on any number of workers', async () => {
  const [one, many] = await Promise.all(
    [1, 7].map((size) => toCsv(scene, { runs: 95, seed: 11, runner: withOdds(() => 0.5, size) })),
  );
  expect(one.lines.map((line) => Number.parseInt(line, 10))).toEqual(Array.from({ length: 95 }, (_, i) => 11 + i));
  expect(many).toEqual(one);
});

test('a result holds its counts and what it takes to cite it', async () => {
  const changed = withOverrides(scene, { [AGILITY]: '0.9' });
  const result = await batch(changed, { runs: 100, runner: scripted((_, seed) => seed <= 58) });
  expect(result).toMatchObject({
    sceneHash: scene.hash,
    seed: 1,
    overrides: { [AGILITY]: 0.9 },
    runs: 100,
    timeouts: 0,
  });
  expect(result.teams.red).toEqual({ wins: 58, winRate: 0.58, interval: wilson(58, 100) });
  expect(result.agentTicks).toBe(4 * 12_450);
});

test('a run that throws is reported with its seed and is nobody’s loss', async () => {
  const runner = scripted((_, seed) => {
    if (seed === 4) throw new Error('boom');
    return true;
  });
  const { result, header, lines } = await toCsv(scene, { runs: 10, runner });
  expect(result).toMatchObject({ runs: 9, failed: 1, failures: [{ seed: 4, error: 'boom' }] });
  expect(result.teams.red.winRate).toBe(1);
  expect(parse(header + lines[3], { columns: true })[0]).toMatchObject({ seed: '4', winner: '', reason: 'error' });
  expect(summarise(result)).toContain('seed 4: boom');
});

test('several scenes give each and the pool; a team counts only where it plays', async () => {
  const other = await room('green', { name: 'Other' });
  const result = await batch([scene, yard, other], {
    runs: 10,
    runner: scripted((_, __, { name }) => name !== 'Yard'),
  });
  expect(result.scenes.map(({ scene, teams }) => [scene, teams.blue.wins])).toEqual([
    ['Room', 0],
    ['Yard', 10],
    ['Other', 0],
  ]);
  expect(result.runs).toBe(30);
  expect([result.teams.red.winRate, result.teams.green.winRate]).toEqual([0.5, 1]);
});

test('an expectation is judged on the measured rate, in every scene', async () => {
  const runner = scripted((_, seed, { name }) => seed <= (name === 'Room' ? 5 : 8));
  const result = await batch([scene, yard], { runs: 10, runner, expect: [parseExpectation('RED=0.5:0.7')] });
  expect(result.expectations.map(({ met }) => met)).toEqual([true, false]);
  expect(summarise(result)).toContain('NOT met: red wins 80.0% (49.0% to 94.3%) in Yard');
});

test('precision stops at the first whole block that is narrow enough, on any number of workers', async () => {
  const [one, many] = await Promise.all(
    [1, 9].map((size) => batch(scene, { precision: 0.02, runner: withOdds(() => 0.8, size) })),
  );
  const reach = ({ teams }) => (teams.red.interval[1] - teams.red.interval[0]) / 2;
  expect(many).toEqual(one);
  expect(one.runs % 100).toBe(0);
  expect(reach(one)).toBeLessThanOrEqual(0.02);
  const capped = await batch(scene, { precision: 0.02, runs: one.runs - 100, runner: withOdds(() => 0.8) });
  expect(capped.precision.reached).toBe(false);
});

test('a slow reader holds back new jobs', async () => {
  const runner = withOdds(() => 0.5, 2);
  let furthest = 0;
  async function onRow({ outcome }) {
    if (outcome.seed % 500 === 1) await new Promise((resume) => setImmediate(resume));
    furthest = Math.max(furthest, runner.jobs.at(-1).firstSeed - outcome.seed);
  }
  await batch(scene, { runs: 2000, runner, onRow });
  expect(furthest).toBeLessThanOrEqual(60);
});

test('a cancelled batch rejects without waiting for its jobs, and calls them off', async () => {
  const control = new AbortController();
  const signals = [];
  const runner = { size: 2, run: (_, signal) => new Promise(() => signals.push(signal)) };
  const running = batch(scene, { runner, signal: control.signal });
  await expect.poll(() => signals.length).toBe(6);
  control.abort(new Error('enough'));
  await expect(running).rejects.toThrow('enough');
  expect(signals.every(({ aborted }) => aborted)).toBe(true);
});

describe('resuming', async () => {
  const odd = await room('=cmd|"x",\ny');
  const runner = scripted((_, seed) => {
    if (seed === 3) throw new Error('boom');
    return seed % 3 > 0;
  });
  const records = ({ header, lines }, count) =>
    parse(header + lines.slice(0, count).join(''), { columns: true }).map((run) => ({ run }));

  test.each([{ runs: 40 }, { precision: 0.08 }])(
    'from any row completes the same file and result: %o',
    async (options) => {
      const whole = await toCsv([odd, yard], { ...options, runner });
      for (const count of [0, 7, whole.lines.length / 2, whole.lines.length - 1, whole.lines.length]) {
        const rest = await toCsv([odd, yard], { ...options, runner, done: records(whole, count) });
        expect(rest.lines).toEqual(whole.lines.slice(count));
        expect(rest.result).toEqual(whole.result);
      }
    },
  );

  test('another scene, parameter, seed, version or length is refused', async () => {
    const done = records(await toCsv(scene, { runs: 5, runner }), 5);
    await expect(batch(yard, { runner, done })).rejects.toThrow(/sceneHash/);
    await expect(batch(withOverrides(scene, { timeLimit: 9 }), { runner, done })).rejects.toThrow(/overrides/);
    await expect(batch(scene, { runner, done, seed: 2 })).rejects.toThrow(/seed 1 where this batch has 2/);
    await expect(batch(scene, { runner, done: [{ run: { ...done[0].run, version: '0.0.1' } }] })).rejects.toThrow(
      /version 0.0.1/,
    );
    await expect(batch(scene, { runner, done, runs: 4 })).rejects.toThrow(/more runs/);
  });
});

test.each([
  [{ runs: 0 }, /runs must be/],
  [{ runs: 1.5 }, /whole number/],
  [{ seed: 0xffffffff, runs: 2 }, /largest seed/],
  [{ precision: 0 }, /precision/],
  [{ expect: [{ team: 'rde', low: 0, high: 1 }] }, /Did you mean "red"/],
  [{ expect: [{ team: 'red', low: 50, high: 70 }] }, /within 0 to 1/],
])('%o is refused before any run', async (options, message) => {
  const runner = withOdds(() => 0.5);
  const error = await batch(scene, { ...options, runner }).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(message);
  expect(runner.jobs).toEqual([]);
});

test('an endless scene is refused', async () => {
  await expect(batch(withOverrides(scene, { endless: true }))).rejects.toThrow(/endless/);
});
