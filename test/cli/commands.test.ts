import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import {
  bakeLevel,
  command,
  createWorld,
  hashWorld,
  isOver,
  loadScene,
  readTrace,
  recordTrace,
  step,
  VERSION,
} from 'heistlab';
import { describe, expect, it } from 'vitest';
import { folderWith, heistlab } from '../support/command.ts';
import { DUEL, FLOOR_OBJ, MESH_DUEL, pluginWith, read, records } from './scenes.ts';

async function json(cwd, line, env?) {
  const { status, stdout, stderr } = await heistlab([...line.split(' '), '--json'], { cwd, env });
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
}

describe('run', () => {
  it('cites its result, applies --params before --set, and records a trace', async () => {
    const params = '\uFEFF{ "timeLimit": 20, /* hard */ "roles.rifleman.agility": 0.1, }';
    const cwd = folderWith({ 'duel.json': DUEL, 'p.json': params });
    const result = await json(
      cwd,
      'run duel.json --seed 7 --set timeLimit=25 --params p.json --trace t.gz --trace-every 7',
    );
    expect(result).toMatchObject({ version: VERSION, seed: 7, sceneHash: expect.any(String) });
    expect(result.overrides).toEqual({ timeLimit: 25, 'roles.rifleman.agility': 0.1 });

    const lines = String(gunzipSync(readFileSync(join(cwd, 't.gz'))))
      .trimEnd()
      .split('\n')
      .map(JSON.parse);
    expect(lines[0]).toMatchObject({ type: 'header', format: 1, seed: 7, scene: { timeLimit: 25, level: DUEL.level } });
    const ticks = lines.filter(({ type }) => type === 'frame').map(({ tick }) => tick);
    expect(ticks).toEqual([...Array.from({ length: Math.ceil(result.ticks / 7) }, (_, i) => i * 7), result.ticks]);
    expect(lines.find(({ type }) => type === 'end')).toMatchObject({ winner: result.winner, tick: result.ticks });
    expect((await json(cwd, 'run t.gz')).hash).toBe(result.hash);
  });

  it("replays a trace's commands", async () => {
    const scene = await loadScene(DUEL);
    const world = createWorld(scene, bakeLevel(scene.level), { seed: 3 });
    let text = '';
    const recorder = recordTrace(world, { every: 50 }, (line) => {
      text += line;
    });
    command(world, { type: 'set', path: 'teams.red.traits.agility', value: 1, tick: 2 });
    command(world, { type: 'damage', agent: 'blue.rifleman.1', amount: 60, tick: 5 });
    command(world, { type: 'damage', agent: 'nobody', amount: 60, tick: 6 });
    while (!isOver(world)) step(world);
    recorder.finish();
    const cwd = folderWith({ 't.jsonl': text, 'duel.json': DUEL });
    expect((await json(cwd, 'run t.jsonl')).hash).toBe(hashWorld(world));
    expect((await json(cwd, 'run duel.json --seed 3')).hash).not.toBe(hashWorld(world));
  });

  it('gives one result whether the bake cache is empty, full, damaged or unwritable', async () => {
    const cwd = folderWith({ 'maps/duel.json': MESH_DUEL, 'maps/art/my floor.obj': FLOOR_OBJ });
    const play = (cache) => json(cwd, 'run maps/duel.json', { HEISTLAB_CACHE: join(cwd, cache) });
    const first = await play('cache');
    const [entry] = readdirSync(join(cwd, 'cache')).map((name) => join(cwd, 'cache', name));
    const baked = readFileSync(entry);
    expect(await play('cache')).toEqual(first);
    writeFileSync(entry, Buffer.from(baked).fill(7, 500, 600));
    expect(await play('cache')).toEqual(first);
    expect(readFileSync(entry).equals(baked)).toBe(true);
    expect(await play('maps/duel.json/cache')).toEqual(first);

    writeFileSync(join(cwd, 'maps/art/my floor.obj'), FLOOR_OBJ.replaceAll('12', '14'));
    expect((await play('cache')).sceneHash).not.toBe(first.sceneHash);
    expect(readdirSync(join(cwd, 'cache'))).toHaveLength(2);
  });
});

describe('studies', () => {
  it('gives each run its own seed, and the same rows on one worker or three', async () => {
    const cwd = folderWith({ 'duel.json': DUEL });
    const one = await json(cwd, 'batch duel.json --runs 45 --seed 10 --workers 1 --out 1.csv --agents-out 1a.csv');
    const three = await json(cwd, 'batch duel.json --runs 45 --seed 10 --workers 3 --out 3.csv --agents-out 3a.csv');
    expect(three).toEqual(one);
    expect([read(cwd, '3.csv'), read(cwd, '3a.csv')]).toEqual([read(cwd, '1.csv'), read(cwd, '1a.csv')]);
    const rows = records(cwd, '1.csv');
    expect(rows.map(({ seed }) => +seed)).toEqual(Array.from({ length: 45 }, (_, i) => 10 + i));
    expect(new Set(rows.map(({ hash }) => hash)).size).toBe(45);
    expect(one.teams.red.wins).toBe(rows.filter(({ winner }) => winner === 'red').length);
    expect(records(cwd, '1a.csv')).toHaveLength(90);
    expect((await json(cwd, 'run duel.json --seed 31')).hash).toBe(rows[21].hash);
  });

  it('counts a scene once, under however many names it is given', async () => {
    const cwd = folderWith({ 'duel.json': DUEL, 'copy.json': DUEL });
    expect((await json(cwd, 'batch duel.json ./duel.json copy.json --runs 2 --workers 1')).runs).toBe(2);
  });

  it('exits 1 when an expectation is not met', async () => {
    const cwd = folderWith({ 'duel.json': DUEL });
    const batch = (range) =>
      heistlab(['batch', 'duel.json', '--runs', '5', '--set', 'timeLimit=0.1', '--expect', range], { cwd });
    expect((await batch('red=0:0.1')).status).toBe(0);
    expect(await batch('red=0.5:0.7')).toMatchObject({ status: 1, stdout: expect.stringContaining('red') });
  });

  it('compares, sweeps and tunes, with their files', async () => {
    const cwd = folderWith({ 'duel.json': DUEL, 'other.json': { ...DUEL, name: 'Other' } });
    const path = 'teams.red.traits.endurance';
    const compared = await json(cwd, `compare duel.json other.json --with ${path}=1 --runs 10 --report c.html`);
    expect(compared).toMatchObject({ base: { runs: 20 }, variant: { runs: 20 }, scenes: { length: 2 } });
    expect(compared).not.toHaveProperty('details');
    expect(read(cwd, 'c.html')).toContain('heistlab run other.json');

    const swept = await json(cwd, `sweep duel.json --vary ${path}=0:1:0.5 --runs 2 --out s.csv`);
    expect(swept.points.map(({ values }) => values[path])).toEqual([0, 0.5, 1]);
    expect(records(cwd, 's.csv').map((row) => row[path])).toEqual(['0', '0', '0.5', '0.5', '1', '1']);

    const limits = '--max-runs 200 --validation-runs 20';
    const tuned = await json(cwd, `tune duel.json --vary ${path}=0:1 --maximize red ${limits} --save-params best.json`);
    expect(tuned.validation.runs).toBe(20);
    expect((await json(cwd, 'run duel.json --params best.json')).overrides).toEqual(tuned.best);
  });

  it('runs a plugin in its workers, and reports a run that throws by its seed, never as a loss', async () => {
    const plugin = pluginWith("if (world.seed === 3) throw new Error('boom'); return 'done';");
    const cwd = folderWith({ 'duel.json': DUEL, 'p.mjs': plugin });
    const batch = await heistlab('batch duel.json --plugin p.mjs --runs 5 --json'.split(' '), { cwd });
    expect(batch.status).toBe(1);
    expect(JSON.parse(batch.stdout)).toMatchObject({
      runs: 4,
      failed: 1,
      failures: [{ seed: 3, error: expect.stringMatching(/^plugin meddler: task meddle, .*: boom$/) }],
    });
    const run = await heistlab('run duel.json --plugin p.mjs --seed 3 --trace t.jsonl'.split(' '), { cwd });
    expect(run).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/^Seed 3 threw at tick \d+: plugin meddler: .*: boom\n$/),
    });
    expect(readdirSync(cwd).sort()).toEqual(['duel.json', 'p.mjs', 't.jsonl']);
    expect(readTrace(readFileSync(join(cwd, 't.jsonl'))).header.seed).toBe(3);
  });
});

describe('tools', () => {
  it('writes scenes that pass the check', async () => {
    const cwd = folderWith();
    for (const options of [[], '--generate --seed 4 --width 20 --depth 20 --storeys 1 --force'.split(' ')]) {
      expect(await heistlab(['new', 'my scene.json', ...options], { cwd })).toMatchObject({
        status: 0,
        stderr: expect.stringContaining("`heistlab open 'my scene.json'`"),
      });
      expect(await heistlab(['check', 'my scene.json'], { cwd })).toMatchObject({ status: 0, stderr: '' });
    }
    expect(read(cwd, 'my scene.json')).toContain('Building 4');
  });

  it('finds a vault with no route and a state that nothing leads to', async () => {
    const island = { min: [20, -0.2, 0], max: [26, 0, 8] };
    const scene = {
      ...DUEL,
      level: { boxes: [...DUEL.level.boxes, island] },
      vaults: [{ id: 'safe', at: [23, 0, 4] }],
      exits: [{ id: 'van', at: [1, 0, 1] }],
      states: { sulking: { parent: 'ALERT' } },
      teams: { ...DUEL.teams, red: { ...DUEL.teams.red, goal: 'heist' } },
    };
    const { status, stderr } = await heistlab(['check', 's.json'], { cwd: folderWith({ 's.json': scene }) });
    expect(status).toBe(2);
    expect(stderr).toMatch(/s\.json:\d+: vaults\.0\.at: vault "safe" .* has no route/);
    expect(stderr).toContain('sulking');
  });

  it('lists parameters with their origins, and real values', async () => {
    const { parameters, agents } = await json(
      folderWith({ 'd.json': DUEL }),
      'params d.json --set teams.red.traits.endurance=1',
    );
    expect(parameters).toContainEqual(
      expect.objectContaining({ path: 'timeLimit', value: 30, unit: 's', origin: 'scene' }),
    );
    expect(agents[0].maxHealth).toBeGreaterThan(agents[1].maxHealth);
  });

  it("draws a scene's own role, a brain and one tactic", async () => {
    const states = { sulking: { parent: 'IDLE' } };
    const roles = { moper: { extends: 'rifleman', rules: { IDLE: [{ when: ['heardNoise'], go: 'sulking' }] } } };
    const cwd = folderWith({ 's.json': { ...DUEL, states, roles } });
    const graph = async (...args) => (await heistlab(['graph', ...args], { cwd })).stdout;
    expect(await graph('Moper', '--scene', 's.json')).toMatch(/^stateDiagram-v2\n.*"sulking"/s);
    expect(await graph('flat')).toContain('"DEAD"');
    const lure = await graph('lure');
    expect([lure.includes('"lure"'), lure.includes('"flank"'), lure.includes('undefined')]).toEqual([
      true,
      false,
      false,
    ]);
  });
});

describe('league', () => {
  it('takes brains and parameter files, and writes its table and report', async () => {
    const cwd = folderWith({ 'duel.json': DUEL, 'tough.json': { 'teams.red.traits.endurance': 1 } });
    const result = await json(
      cwd,
      'league duel.json --brains ball,tough.json --brains flat --runs 3 --out o.csv --report r.html',
    );
    expect(Object.keys(result.matrix)).toEqual(['ball', 'tough.json', 'flat']);
    expect(result.matrix['tough.json'].flat.runs).toBe(6);
    expect(read(cwd, 'o.csv').trim().split('\n')).toHaveLength(19);
    expect(read(cwd, 'r.html')).toContain('--set teams.blue.traits.endurance=1');
  });
});
