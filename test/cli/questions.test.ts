import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { asyncBufferFromFile, parquetReadObjects } from 'hyparquet';
import { expect, test } from 'vitest';
import { roomSource } from '../lab/fixtures.ts';
import { officesSource } from '../lab/offices.ts';
import { folderWith, heistlab } from '../support/command.ts';
import { describeWithRedis } from '../support/programs.ts';
import { startRedis, startWorker } from './redis.ts';

function inFolder() {
  const cwd = folderWith({ 'offices.json': officesSource() });
  const run = (verb, ...args) => heistlab([verb, 'offices.json', ...args], { cwd });
  const rows = (file) => parse(readFileSync(join(cwd, file)), { columns: true });
  return { cwd, run, rows };
}

test('find gives the same on one worker or two, and why explains one of its moments', async () => {
  const { run } = inFolder();
  const ask = (workers) =>
    run('find', '--where', 'event == "fall"', '--by', 'room', '--runs', '24', '--workers', workers, '--json');
  const [one, two] = [await ask('1'), await ask('2')];
  expect(one.stdout).toBe(two.stdout);
  const [{ seed, tick, agent }] = JSON.parse(one.stdout).moments;
  const why = await run('why', 'takeCover', '--seed', `${seed}`, '--tick', `${tick}`, '--agent', agent);
  expect(why.stdout).toMatch(/State: KNOCK[\s\S]*falls to/);
  expect(why.stdout).toContain('Why not takeCover?');
});

test('--never and --expect set the exit status', async () => {
  const { run } = inFolder();
  const batch = (...args) => run('batch', '--runs', '4', '--workers', '1', '--metric', 'length=seconds', ...args);
  expect((await batch('--never', 'event == "alarm"', '--expect', 'length=:90')).status).toBe(0);
  expect((await batch('--expect', 'length=91:')).status).toBe(1);
  expect(await batch('--never', 'event == "fall"', '--set', 'lockTime=3')).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/heistlab open offices.json --seed 1 --tick \d+ --agent \S+ --set lockTime=3/),
  });
  expect(await batch('--never', 'event == "fal"')).toMatchObject({ status: 2, stdout: '' });
});

test('a resumed batch keeps its metrics, and refuses another meaning of one', async () => {
  const { run, rows } = inFolder();
  const batch = (metric, ...args) =>
    run('batch', '--workers', '1', '--json', '--metric', metric, '--metric', 'alarm=alarm', ...args);
  const metric = 'won=winner == "red" ? seconds : null';
  await batch(metric, '--runs', '3', '--out', 'runs.csv');
  expect((await batch('won=ticks', '--runs', '6', '--out', 'runs.csv', '--resume')).status).toBe(2);
  const resumed = await batch(metric, '--runs', '6', '--out', 'runs.csv', '--resume');
  expect(resumed.stdout).toBe((await batch(metric, '--runs', '6')).stdout);
  for (const row of rows('runs.csv')) {
    expect([row.won, row['metric.alarm']]).toEqual([row.winner === 'red' ? row.seconds : '', 'false']);
  }
});

test('CSV and Parquet hold the same events, over more than one group of rows', async () => {
  const { cwd, run, rows } = inFolder();
  for (const file of ['events.csv', 'events.parquet'])
    await run('batch', '--runs', '50', '--workers', '1', '--events-out', file);
  const parquet = await parquetReadObjects({ file: await asyncBufferFromFile(join(cwd, 'events.parquet')) });
  const csv = rows('events.csv');
  expect(csv.length).toBeGreaterThan(20_000);
  const asText = parquet.map((row) => Object.values(row).map((cell) => String(cell ?? '')));
  expect(JSON.stringify(asText)).toBe(JSON.stringify(csv.map(Object.values)));
  expect(parquet.find(({ event }) => event === 'fall')).toMatchObject({ seed: 1n, health: 0, by: expect.any(String) });

  await run('batch', '--runs', '50', '--workers', '1', '--events-out', 'falls.csv', '--where', 'event == "fall"');
  expect(csv.filter(({ event }) => event === 'fall')).toMatchObject(rows('falls.csv'));
  expect((await run('batch', '--events-out', 'events.xlsx')).status).toBe(2);
});

describeWithRedis('questions through the queue', () => {
  test('find and explain answer as they do on this machine', async () => {
    const cwd = folderWith({ 'room.json': roomSource() });
    const redis = await startRedis();
    await startWorker(redis.url, folderWith());
    const questions = [
      ['find', 'room.json', '--where', 'event == "fall"', '--by', 'by', '--runs', '12', '--json'],
      ['explain', 'room.json', '--set', 'teams.red.traits.agility=0.1', '--runs', '20', '--json'],
    ];
    for (const args of questions) {
      const local = await heistlab([...args, '--workers', '1'], { cwd });
      expect(local.status, local.stderr).toBe(0);
      expect((await heistlab([...args, '--queue', redis.url], { cwd })).stdout).toBe(local.stdout);
    }
  });
});
