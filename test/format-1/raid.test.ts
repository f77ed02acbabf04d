import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  agentTable,
  bakeLevel,
  batch,
  checkBehaviour,
  command,
  createWorld,
  listParams,
  loadScene,
  onEvent,
  readTrace,
  replayScene,
  runTable,
  runToEnd,
  step,
  VERSION,
  withOverrides,
} from 'heistlab';
import { expect, it } from 'vitest';
import { read, records } from '../cli/scenes.ts';
import sapper from '../fixtures/format-1/raid/sapper.js';

const FOLDER = join(import.meta.dirname, '../fixtures/format-1/raid');
const plugins = [sapper];
const json = (file) => JSON.parse(read(FOLDER, file));
const params = json('params.json');
const scene = withOverrides(await loadScene(read(FOLDER, 'raid.jsonc'), { plugins }), params, plugins);
const storedTrace = () => readTrace(readFileSync(join(FOLDER, 'trace.jsonl.gz')));

function listen(world) {
  const events = [];
  onEvent(world, (event) => events.push(event));
  return events;
}

it('opens under its old hash, with every parameter path and the saved values', () => {
  expect(scene.hash).toBe(json('run.json').sceneHash);
  expect(checkBehaviour(scene, plugins)).toEqual([]);
  const values = new Map(listParams(scene, plugins).map(({ path, value }) => [path, value]));
  const paths = read(FOLDER, 'paths.txt').trim().split('\n');
  expect(paths.filter((path) => !values.has(path))).toEqual([]);
  for (const [path, value] of Object.entries(params)) expect(values.get(path)).toBe(value);
  expect(values.get('weapons.popgun.damage')).toBe(9);
});

it('plays the role written as data and the role of the plugin', () => {
  const level = bakeLevel(scene.level);
  const events = [1, 2, 3, 4, 5].flatMap((seed) => {
    const world = createWorld(scene, level, { seed, plugins });
    const heard = listen(world);
    runToEnd(world);
    expect(heard.filter(({ type, agent }) => type === 'blast' && agent === 'fuse').length).toBeLessThanOrEqual(2);
    return heard;
  });
  const has = (fields) => expect(events).toContainEqual(expect.objectContaining(fields));
  has({ type: 'state', agent: 'ram', to: ['COMBAT', 'rampage'] });
  has({ type: 'schedule', agent: 'ram', to: 'blaze' });
  has({ type: 'schedule', agent: 'fuse', to: 'sap' });
  has({ type: 'noise', agent: 'fuse', radius: 7 });
  has({ type: 'callout', agent: 'fuse', text: 'Charge away' });
  has({ type: 'blast', agent: 'fuse', radius: 3.5, hurt: expect.arrayContaining([expect.anything()]) });
});

it('reads the whole trace without the plugin', () => {
  const { header, frames, events, commands } = storedTrace();
  expect(header).toMatchObject({ version: '0.1.0', seed: 5, scene: { hash: scene.hash, overrides: params } });
  expect([frames.length, events.length, commands.length]).toEqual([41, 437, 15]);
  expect(frames.at(-1).agents[0]).toMatchObject({ id: 'ram', role: 'breacher', health: 0, state: ['KNOCK'] });
  expect(events.at(-1)).toMatchObject({ type: 'end', winner: 'blue', reason: 'eliminated', tick: 394 });
});

it("takes each of the trace's commands again", () => {
  const trace = storedTrace();
  const replayed = replayScene(trace, plugins);
  expect(replayed).toMatchObject({ hash: scene.hash, overrides: params });
  const world = createWorld(replayed, bakeLevel(replayed.level), { seed: trace.header.seed, plugins });
  const events = listen(world);
  for (let tick = 0; tick < 60; tick++) {
    for (const due of trace.commands.filter((each) => each.tick === tick)) command(world, due);
    step(world);
  }
  const taken = events.filter(({ type }) => type === 'command');
  expect(taken.map((event) => event.command)).toMatchObject(trace.commands);
  expect(taken.filter(({ refused }) => refused)).toEqual([]);
});

it('counts its results as 0.1.0 did, and still writes every column and field', async () => {
  const [runs, agents] = [records(FOLDER, 'runs.csv'), records(FOLDER, 'agents.csv')];
  const columns = (table) => table.header.trim().split(',');
  expect(columns(runTable())).toEqual(expect.arrayContaining(Object.keys(runs[0])));
  expect(columns(agentTable())).toEqual(expect.arrayContaining(Object.keys(agents[0])));

  const doneVersion = runs[0].version;
  const done = runs.map((run) => ({ run, agents: agents.filter(({ seed }) => seed === run.seed) }));
  const result = await batch(scene, { runs: 10, plugins, done, doneVersion, onRow: () => expect.unreachable() });
  expect(result).toMatchObject({ ...json('batch.json'), version: VERSION });

  const stored = json('run.json');
  const fresh = runToEnd(createWorld(scene, bakeLevel(scene.level), { seed: 5, plugins }));
  expect(Object.keys(fresh)).toEqual(expect.arrayContaining(Object.keys(stored)));
  const agentFields = Object.keys(stored.agents[0]).filter((field) => field !== 'fellAt');
  expect(Object.keys(fresh.agents[0])).toEqual(expect.arrayContaining(agentFields));
});
