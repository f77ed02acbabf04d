import { execFileSync } from 'node:child_process';
import { parse } from 'csv-parse/sync';
import { expect, test, vi } from 'vitest';
import { HIGH_STATES } from '../../src/core/definitions.ts';
import { InputError } from '../../src/core/errors.ts';
import * as lab from '../../src/lab/index.ts';
import { commandFor } from '../../src/lab/replay.ts';
import { bakeLevel } from '../../src/level/bake.ts';
import { withOverrides } from '../../src/scene/index.ts';
import { command, createWorld, runToEnd, snapshot, step } from '../../src/sim/index.ts';
import { ENDURANCE, room, roomSource } from './fixtures.ts';

const scene = await room();
const level = bakeLevel(scene.level);
const runner = lab.createLocalRunner({ bake: () => level });

test('a reused world gives what a fresh one does, whatever ran before', async () => {
  const rows = [];
  await lab.compare(scene, { variant: { [ENDURANCE]: 0.9 }, runs: 12, runner, onRow: (row) => void rows.push(row) });
  for (const { values, outcome } of rows) {
    expect({ ...outcome, seen: undefined }).toEqual(
      runToEnd(createWorld(withOverrides(scene, values), level, { seed: outcome.seed })),
    );
  }
  expect(new Set(rows.map(({ outcome }) => outcome.hash)).size).toBe(24);
});

test('a level is baked once for all workers and sent once to each; a changed level is baked again', async () => {
  const bake = vi.fn(bakeLevel);
  const idle = [lab.createExecutor(), lab.createExecutor()];
  let stagesSent = 0;
  async function send(request) {
    const execute = idle.pop();
    if (request.stage) stagesSent++;
    await new Promise((resume) => setImmediate(resume));
    idle.push(execute);
    return structuredClone(execute(structuredClone(request)));
  }
  const pool = lab.createDispatcher({ size: 2, bake, send, close() {} });
  expect(await lab.batch(scene, { runs: 60, runner: pool })).toEqual(await lab.batch(scene, { runs: 60, runner }));
  expect([bake.mock.calls.length, stagesSent]).toEqual([1, 2]);
  await lab.compare(scene, { variant: { 'level.boxes.1.max.1': 2 }, runs: 4, runner: pool });
  expect(bake.mock.calls.map(([{ boxes }]) => boxes[1].max[1])).toEqual([1.1, 2]);
});

test('a variant that cannot start is bad input, not a lost run', async () => {
  await expect(lab.compare(scene, { variant: { 'teams.red.agents.0.at.0': -40 }, runner })).rejects.toThrow(InputError);
});

test('a run that throws spoils no other', async () => {
  let calls = 0;
  const plugin = {
    name: 'faulty',
    conditions: {
      faulty() {
        if (++calls === 20) throw new Error('boom');
        return false;
      },
    },
    roles: { rifleman: { rules: { IDLE: [{ when: ['faulty'], run: 'stand' }] } } },
  };
  const outcomes = [[], []];
  for (const list of outcomes)
    await lab.batch(scene, { runs: 4, plugins: [plugin], onRow: ({ outcome }) => void list.push(outcome) });
  expect(outcomes[0]).toEqual([{ seed: 1, error: expect.stringContaining('boom') }, ...outcomes[1].slice(1)]);
});

test('futures play on from the snapshot, each differently', async () => {
  const world = createWorld(scene, level);
  // The first tick picks where each team searches, which can decide a fight this small.
  const even = snapshot(world);
  command(world, { type: 'damage', agent: 'blue.rifleman.1', amount: 1000 });
  step(world);
  const [before, after] = await Promise.all(
    [even, snapshot(world)].map((from) => lab.futures(scene, from, { runs: 80, runner })),
  );
  expect(before.teams.red.winRate).toBeGreaterThan(0.2);
  expect(after.teams.red.winRate).toBeGreaterThan(before.teams.red.winRate + 0.2);
});

test('agent rows hold the seconds in each state, and names stay text', async () => {
  const name = '=HYPERLINK("x"),é';
  const tables = [lab.runTable(['timeLimit']), lab.agentTable()];
  const texts = tables.map(({ header }) => header);
  function onRow(row) {
    for (const [index, table] of tables.entries()) texts[index] += table.lines(row);
  }
  await lab.sweep(await room(name), { vary: [lab.parseAxis('timeLimit=0.5,60')], runs: 10, runner, onRow });
  const [runs, agents] = texts.map((text) => parse(text, { columns: true }));
  expect(runs[0]).toMatchObject({ seed: '1', timeLimit: '0.5', winner: '', reason: 'timeout', seconds: '0.5' });
  expect(runs.map(({ winner }) => winner)).toContain(`'${name}`);
  expect(agents).toHaveLength(80);
  expect(agents[0].team).toBe(`'${name}`);
  expect(HIGH_STATES.reduce((total, state) => total + Number(agents[0][state]), 0)).toBeCloseTo(0.5);
});

test('a team may be called __proto__', async () => {
  const odd = await lab.batch(await room('__proto__'), { runs: 20, runner, details: true });
  expect(Object.entries(odd.teams).map(([team, { wins }]) => [team, wins > 0])).toEqual([
    ['__proto__', true],
    ['blue', true],
  ]);
  expect(lab.renderReport(odd)).toContain('__proto__ wins');
});

test('no study gives a crowd a win rate, unless a variant gives it a goal', async () => {
  const crowd = { goal: 'none', agents: [{ role: 'rifleman', at: [8, 0, 9] }] };
  const busy = await room('red', { teams: { crowd, ...roomSource().teams } });
  const options = { runs: 2, runner, details: true };
  const vary = [{ path: ENDURANCE, values: [0.2, 0.8] }];
  const results = [
    await lab.batch(busy, options),
    await lab.compare(busy, { ...options, variant: { timeLimit: 50 }, profile: false }),
    await lab.sweep(busy, { ...options, vary }),
  ];
  for (const result of results) {
    expect(Object.keys(result.teams ?? result.ranking)).toEqual(['red', 'blue']);
    expect(lab.summarise(result)).not.toContain('crowd');
  }
  expect(lab.renderReport(results[0])).toContain('Team red wins');
  for await (const { teams } of lab.forecast(busy, withOverrides(busy, { timeLimit: 50 }), options))
    expect(Object.keys(teams)).toEqual(['red', 'blue']);
  expect((await lab.explain(busy, { ...options, causes: false })).team).toBe('red');
  for (const refused of [
    () => lab.batch(busy, { ...options, expect: [{ team: 'crowd', low: 0, high: 1 }] }),
    () => lab.tune(busy, { ...options, vary, maximize: 'crowd' }),
    () => lab.league(busy, { ...options, brains: ['squad', 'flat'], teams: ['crowd', 'red'] }),
  ])
    await expect(refused()).rejects.toThrow('Team crowd has no goal');

  const recast = await lab.compare(busy, { ...options, variant: { 'teams.crowd.goal': 'defend' } });
  for (const { teams } of [recast, recast.base, recast.variant])
    expect(Object.keys(teams)).toEqual(['crowd', 'red', 'blue']);
});

test('a replay command survives a shell', () => {
  const overrides = { "teams.it's $HOME `id`;.brain": 'flat', timeLimit: 9 };
  const text = commandFor('run', { scene: { file: '-my scene.json' }, seed: 7, overrides });
  expect(
    execFileSync('sh', ['-c', `printf '%s\\n' ${text}`], { encoding: 'utf8' })
      .trim()
      .split('\n'),
  ).toEqual([
    ...['heistlab', 'run', './-my scene.json', '--seed', '7'],
    ...['--set', "teams.it's $HOME `id`;.brain=flat", '--set', 'timeLimit=9'],
  ]);
});

test("a report's commands repeat their runs, even where a varied value covers one that was set", async () => {
  const changed = withOverrides(scene, { 'roles.rifleman.endurance': 0.1, timeLimit: 50 });
  const variant = { [ENDURANCE]: 0.9, 'teams.blue.traits.endurance': 0.8, TIMELIMIT: 40 };
  const hashes = [];
  const onRow = ({ outcome }) => void hashes.push(outcome.hash);
  const report = lab.renderReport(await lab.compare(changed, { variant, runs: 1, runner, details: true, onRow }));
  const replayed = [...new Set(report.match(/heistlab run [^<]*/g))].map((line) => {
    const overrides = Object.fromEntries([...line.matchAll(/--set (\S+)=(\S+)/g)].map((match) => match.slice(1)));
    return runToEnd(createWorld(withOverrides(scene, overrides), level, { seed: 1 })).hash;
  });
  expect(replayed).toEqual(hashes);
});
