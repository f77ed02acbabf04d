import { join } from 'node:path';
import { expect, test } from 'vitest';
import { mutationJobs } from '../../soak/jobs.ts';
import { supervise } from '../../soak/supervise.ts';

test('the invariants hold over generated buildings, teams, parameters and orders', async () => {
  const { counts, failures } = await supervise(
    [1, 2, 3, 4].map((seed) => ({ kind: 'runs', seed, runs: 100 })),
    1,
  );
  expect(failures).toEqual([]);
  expect(counts.runs).toBe(400);
  for (const type of ['shot', 'hit', 'melee', 'door', 'vault', 'wave', 'order', 'escape'])
    expect(counts[`${type} events`], type).toBeGreaterThan(0);
});

test('a damaged scene, trace, link or mesh gives a result or a clear message', async () => {
  const { counts, failures } = await supervise(mutationJobs(300, 1), 1);
  expect(failures).toEqual([]);
  for (const kind of ['scene', 'trace', 'link', 'mesh']) {
    expect(counts[`${kind} opened`], kind).toBeGreaterThan(0);
    expect(counts[`${kind} refused`], kind).toBeGreaterThan(0);
  }
});

test('a job that uses up its processor time fails, and the next is still done', async () => {
  const jobs = [{ kind: 'runs', seed: 1, runs: 5000, seconds: 3 }, ...mutationJobs(1, 1)];
  const { counts, failures } = await supervise(jobs, 1);
  expect(failures).toEqual(['npm run soak -- --runs 5000 --seed 1\nit took over 3 s of processor time']);
  expect(Object.values(counts)).toEqual([1]);
});

test('a saved case is played alone', async () => {
  const file = join(import.meta.dirname, 'thrown-in-a-wall.json');
  const { counts, failures } = await supervise([{ kind: 'case', file }], 1);
  expect(failures).toEqual([]);
  expect(counts).toMatchObject({ runs: 1, 'grenade events': 1 });
});

test('an agent that is moved on its way to cover does not arrive in cover that it has lost', async () => {
  const file = join(import.meta.dirname, 'moved-from-cover.json');
  const { counts, failures } = await supervise([{ kind: 'case', file }], 1);
  expect(failures).toEqual([]);
  expect(counts).toMatchObject({ runs: 1, 'command events': 1 });
});
