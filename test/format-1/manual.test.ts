import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { bakeLevel, createWorld, loadScene, runToEnd } from '../../src/index.ts';
import { followPage } from '../docs/follow-page.ts';
import { readPage } from '../docs/read-page.ts';
import { ROOT } from '../support/build.ts';
import { heistlab, start } from '../support/command.ts';
import { projectWith } from '../support/install.ts';

const STORED = 'test/fixtures/format-1';
const page = (name) => `${STORED}/manual/docs/${name}.md`;
const project = () => projectWith({}, `${STORED}/manual/examples`);

it.each(['extending', 'tutorial'])("0.1.0's %s works as written", async (name) => {
  await followPage(page(name), await project());
});

/** The page's fight on a mesh. Its last two may fall in one tick, and then nobody wins. */
async function fightOnMesh() {
  const mesh = { positions: [0, 0, 0, 20, 0, 0, 20, 0, 10, 0, 0, 10], indices: [0, 2, 1, 0, 3, 2] };
  const squad = (x) => ({ agents: [{ role: 'rifleman', count: 2, at: [x, 0, 5] }] });
  const scene = await loadScene({ level: {}, teams: { red: squad(2), blue: squad(18) } }, { mesh });
  return runToEnd(createWorld(scene, bakeLevel(scene.level)));
}

it("the programs of 0.1.0's library page print what they set out to", async () => {
  const { winner, reason } = await fightOnMesh();
  expect(['eliminated', 'draw']).toContain(reason);
  expect(await followPage(page('library'), await project())).toEqual([
    expect.stringMatching(/^\d+ \S+ COMBAT\/\w+ \S.*\n(crew|security|null)\n$/ms),
    expect.stringMatching(/^\[ '[A-Z]+'.*\] \w+ \[\s+[\d.]+,\s+0,\s+[\d.]+\s+\]\n$/s),
    `${winner}\n`,
    expect.stringMatching(/^[\d.]+ \[ [\d.]+, [\d.]+ \]\n$/),
  ]);
});

it.each(['lamp', 'miner', 'robot-dog', 'brawler'])("0.1.0's %s prints what its page says", async (name) => {
  const { text } = readPage(page('kernel'));
  const [, output] = text.slice(text.indexOf(`(../examples/kernel/${name}.ts)`)).match(/```text\n(.*?)```/s);
  const args = ['--import', import.meta.resolve('tsx'), `examples/kernel/${name}.ts`];
  const ended = await start(process.execPath, args, { cwd: await project() }).ended;
  expect(ended, ended.stderr).toMatchObject({ status: 0, stdout: output });
});

it('the command takes a stored scene, plugin and parameters, and the scene of a stored trace', async () => {
  const cwd = await project();
  cpSync(join(ROOT, STORED, 'raid'), cwd, { recursive: true });
  const cited = { sceneHash: 'cb6a6f0d3a5d42e0', overrides: { 'weapons.shotgun.damage': 11.2 } };
  for (const args of [
    ['run', 'raid.jsonc', '--params', 'params.json'],
    ['batch', 'trace.jsonl.gz', '--runs', '2', '--workers', '1'],
    ['run', 'trace.jsonl.gz'],
  ]) {
    const { stdout, stderr } = await heistlab([...args, '--plugin', 'sapper.js', '--json'], { cwd });
    expect(JSON.parse(stdout || '{}'), stderr).toMatchObject(cited);
  }
});
