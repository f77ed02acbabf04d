import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { batch, loadScene, readTrace, replayScene, runTable, VERSION } from 'heistlab';
import { expect, it } from 'vitest';
import { records } from '../cli/scenes.ts';

// Every figure here is in the stored files: none depends on how today's agents behave.
const FOLDER = join(import.meta.dirname, '../fixtures/format-1');
const HASH = '5ffe58ddcae84072';
const bytes = (file) => readFileSync(join(FOLDER, file));
const storedScene = () => loadScene(bytes('scene.jsonc'), { readFile: async (file) => bytes(file) });

it('opens a scene of format 1, under the hash that results cite it by', async () => {
  expect(await storedScene()).toMatchObject({
    hash: HASH,
    name: 'Corner shop',
    timeLimit: 40,
    level: { boxes: { length: 3 }, mesh: { indices: { length: 6 } }, doors: [{ id: 'office', width: 1.2 }] },
    vaults: [{ id: 'safe', crackTime: 2, bags: 1 }],
    exits: [{ id: 'van', radius: 2 }],
    agents: [
      { id: 'crew.guardian.1', leader: true },
      { id: 'crew.medic.1', aggressiveness: 0.2, agility: 0.9 },
      { id: 'security.sentry.1', endurance: 0.3, patrol: { length: 2 } },
    ],
  });
});

it('opens a trace of format 1', () => {
  const trace = readTrace(bytes('trace.jsonl.gz'));
  expect(trace.header).toMatchObject({ format: 1, version: '0.1.0', seed: 3, scene: { hash: HASH } });
  expect(trace.header.scene.level.mesh.positions).toBeInstanceOf(Float32Array);
  expect([trace.frames.length, trace.events.length]).toEqual([34, 110]);
  expect(trace.frames.at(-1).agents[0]).toMatchObject({ id: 'crew.guardian.1', health: 118, ammo: 9 });
  expect(trace.events.at(-1)).toEqual({ type: 'end', winner: 'crew', reason: 'looted', tick: 645 });
  expect(replayScene(trace).hash).toBe(HASH);
});

it('counts the rows of a results file of format 1, and still writes all its columns', async () => {
  const rows = records(FOLDER, 'results.csv');
  expect(runTable().header.trim().split(',')).toEqual(expect.arrayContaining(Object.keys(rows[0])));
  // Only the version stands between these rows and today's, and a batch rightly refuses to mix versions.
  const done = rows.map((row) => ({ run: { ...row, version: VERSION } }));
  const result = await batch(await storedScene(), { runs: 8, done, onRow: () => expect.unreachable() });
  expect(result).toMatchObject({ runs: 8, agentTicks: 10_139, teams: { crew: { wins: 8 } } });
});
