import { linkSync, mkdirSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { built } from '../support/build.ts';
import { folderWith, heistlab, start, startHeistlab } from '../support/command.ts';
import { DUEL, FLOOR_OBJ, MESH_DUEL, pluginWith, read, records } from './scenes.ts';

const run = (cwd, line, options = {}) => heistlab(line.split(' '), { cwd, ...options });
const FILES = {
  'duel.json': JSON.stringify(DUEL),
  'mesh.json': JSON.stringify({ ...MESH_DUEL, level: { mesh: { file: 'floor.obj' } } }),
  'floor.obj': FLOOR_OBJ,
  'p.json': '{}',
  'p.mjs': "export { default } from './part.mjs';",
  'part.mjs': "export default { name: 'p' };",
};

it.each([
  'batch duel.json --out duel.json',
  'run duel.json --trace ./duel.json',
  'batch mesh.json --report floor.obj',
  'batch duel.json --params p.json --agents-out p.json',
  'run duel.json --plugin p.mjs --trace part.mjs',
  'tune duel.json --vary timeLimit=1:2 --maximize red --save-params duel.json',
])('`%s --force` does not replace what it reads', async (line) => {
  const cwd = folderWith(FILES);
  const { status, stderr } = await run(cwd, `${line} --force`);
  expect([status, stderr]).toEqual([2, expect.stringContaining('this command reads that file')]);
  expect(Object.fromEntries(readdirSync(cwd).map((file) => [file, read(cwd, file)]))).toEqual(FILES);
});

it('keeps a second command off a file that one is writing', async () => {
  const hold = pluginWith("while (existsSync('hold')); return 'done';", "import { existsSync } from 'node:fs';");
  const cwd = folderWith({ 'duel.json': DUEL, 'hold.mjs': hold, hold: '' });
  const line = 'batch duel.json --plugin hold.mjs --runs 6 --workers 1 --out r.csv --resume';
  const both = await Promise.all([1, 2].map(() => startHeistlab(line.split(' '), { cwd })));
  expect(await Promise.race(both.map(({ ended }) => ended))).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/^Cannot write r\.csv: another Heistlab command is writing it/),
  });
  rmSync(join(cwd, 'hold'));
  expect((await Promise.all(both.map(({ ended }) => ended))).map(({ status }) => status).sort()).toEqual([0, 2]);
  expect(records(cwd, 'r.csv').map(({ seed }) => +seed)).toEqual([1, 2, 3, 4, 5, 6]);
  expect(readdirSync(cwd).sort()).toEqual(['duel.json', 'hold.mjs', 'r.csv']);
});

it('takes a path with a stray space for the one without, unless a file has the space', async () => {
  const cwd = folderWith({
    ...FILES,
    'mesh.json': { ...DUEL, level: { mesh: { file: 'floor.obj ' } } },
    ' p.json': { name: 'spaced' },
  });
  const args = ['batch', 'mesh.json ', '--plugin', ' p.mjs', '--params', ' p.json', '--out', 'r.csv ', '--runs', '1'];
  expect((await heistlab(args, { cwd })).status).toBe(0);
  expect(records(cwd, 'r.csv')[0].scene).toBe('spaced');
});

it.each(['', ' --generate'])('`new%s` writes strict JSON into a .json file, and the same scene', async (options) => {
  const cwd = folderWith();
  const hashes = [];
  for (const file of ['shop.json', 'shop.jsonc']) {
    await run(cwd, `new ${file}${options}`);
    hashes.push(JSON.parse((await run(cwd, `params ${file} --json`)).stdout).sceneHash);
  }
  expect(JSON.parse(read(cwd, 'shop.json')).format).toBe(1);
  expect(read(cwd, 'shop.jsonc')).toMatch(/^\/\//);
  expect(hashes[0]).toBe(hashes[1]);
});

describe.runIf(process.platform !== 'win32')('with links and a shell', () => {
  async function shell(cwd, script) {
    const command = [process.execPath, join(await built('code'), 'heistlab.js')];
    return start('sh', ['-c', script, 'sh', ...command], { cwd }).ended;
  }

  it.each([
    ['--out real/r.csv --agents-out linked/r.csv', /named for two outputs/],
    ['--out real/r.csv --agents-out dangling.csv', /named for two outputs/],
    ['--out soft.json --force', /this command reads that file/],
    ['--out hard.json --force', /this command reads that file/],
  ])('knows one file under two names: %s', async (options, message) => {
    const cwd = folderWith(FILES);
    mkdirSync(join(cwd, 'real'));
    symlinkSync('real', join(cwd, 'linked'));
    symlinkSync('real/r.csv', join(cwd, 'dangling.csv'));
    symlinkSync('duel.json', join(cwd, 'soft.json'));
    linkSync(join(cwd, 'duel.json'), join(cwd, 'hard.json'));
    const { status, stderr } = await run(cwd, `batch duel.json --runs 1 ${options}`);
    expect([status, stderr]).toEqual([2, expect.stringMatching(message)]);
    expect([readdirSync(join(cwd, 'real')), read(cwd, 'duel.json')]).toEqual([[], FILES['duel.json']]);
  });

  it.each([
    ['--out /dev/stdout --force >> log', /^earlier\nseed,.*\n1,.*\n2,.*\nDuel: 2 runs/],
    ['--out /dev/stdout > log', /^seed,.*\n1,.*\n2,.*\nDuel: 2 runs/],
    ['--out /dev/fd/3 3>> log', /^earlier\nseed,.*\n1,.*\n2,.*\n$/],
  ])('writes where the shell says: %s', async (options, content) => {
    const cwd = folderWith({ ...FILES, log: 'earlier\n' });
    expect((await shell(cwd, `"$@" batch duel.json --runs 2 ${options}`)).status).toBe(0);
    expect(read(cwd, 'log')).toMatch(content);
  });

  it.each([
    'params museum --json',
    'run duel.json --set endless=true --set timeLimit=3000 --trace /dev/stdout',
    'batch duel.json --runs 1000000 --workers 1 --out /dev/stdout',
  ])('`%s | head` ends without a complaint', async (line) => {
    const { stdout, stderr } = await shell(folderWith(FILES), `"$@" ${line} | head -c 1`);
    expect([stdout.length, stderr.replace(/^\d+ of \d+ runs.*\n/gm, '').trim()]).toEqual([1, '']);
  });

  it('waits for a slow reader', async () => {
    const cwd = folderWith(FILES);
    const line = '"$@" run duel.json --set endless=true --trace';
    await shell(cwd, `${line} t.jsonl; ${line} /dev/stdout | (sleep 2; cat > piped)`);
    expect(read(cwd, 'piped').startsWith(read(cwd, 't.jsonl'))).toBe(true);
  });
});
