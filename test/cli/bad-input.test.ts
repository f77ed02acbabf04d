import { existsSync, lstatSync, openSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { built } from '../support/build.ts';
import { folderWith, heistlab, start, startHeistlab } from '../support/command.ts';
import { DUEL, read, STACK } from './scenes.ts';

const duelText = JSON.stringify(DUEL, null, 2);
const FILES = {
  'duel.json': DUEL,
  'syntax.json': '{\n  "name": "x"\n  "level": {}\n}',
  'role.json': duelText.replace('rifleman', 'rifelman'),
  'wall.json': { ...DUEL, level: { boxes: [...DUEL.level.boxes, { min: [1, 0, 3], max: [3, 3, 5] }] } },
  'no-mesh.json': { ...DUEL, level: { mesh: { file: 'gone.glb' } } },
  'newer.json': { ...DUEL, format: 2 },
  'list.json': [1],
  'empty.mjs': '',
  'broken.mjs': 'export default {',
  'shape.mjs': "export default { name: 'p', conditions: { dark: true } };",
  'old.csv': 'precious',
};

it.each([
  ['run syntax.json', /^syntax\.json:3: .*syntax error/],
  ['run role.json', /^role\.json:\d+: teams\.red\.agents\.0\.role: .*Did you mean "rifleman"/],
  ['batch wall.json --out new.csv', /^wall\.json:\d+: teams\.red\.agents\.0\.at: .*inside a wall/],
  ['check no-mesh.json', /^no-mesh\.json:\d+: level\.mesh\.file: .*gone\.glb: no such file/],
  ['open newer.json', /format 2 needs a newer Heistlab/],
  ['open level.glb', /level\.glb is a mesh, not a scene/],
  ['run duel.json --plugin shape.mjs', /^shape\.mjs: plugin p: conditions\.dark: expected a function/],
  ['run bnak', /Did you mean "bank"/],
  ['run .', /Cannot read \.: /],
  ['run duel.json --seed 1.5', /--seed.*whole number/],
  ['run duel.json --set timeLimit', /PATH=VALUE/],
  ['run duel.json --params list.json', /^list\.json: parameters are an object/],
  ['run duel.json --plugin empty.mjs', /empty\.mjs is no plugin/],
  ['run duel.json --plugin broken.mjs', /Cannot load the plugin broken\.mjs/],
  ['run duel.json --trace old.csv', /old\.csv exists\. Add --force/],
  ['new old.csv', /old\.csv exists/],
  ['new new.json --seed 2', /add --generate/],
  ['batch duel.json --out new.csv --report old.csv', /old\.csv exists/],
  ['batch duel.json --out new.csv --agents-out ./new.csv', /named for two outputs/],
  ['batch duel.json --out missing/new.csv', /Cannot write missing\/new\.csv: no such file or directory/],
  ['batch duel.json --out old.csv/new.csv', /Cannot write old\.csv\/new\.csv: not a directory/],
  [
    'batch duel.json --out old.csv --resume',
    /Cannot resume: old\.csv:1: its columns.*column 1 has "precious" in place of "seed"/,
  ],
  ['batch duel.json --resume', /--resume needs --out/],
  ['sweep duel.json --vary roles.rifleman.agilty=0:1:0.5 --out old.csv --force', /Did you mean "agility"/],
  ['tune duel.json --vary timeLimit=1:2', /--target TEAM=RATE or --maximize/],
  ['graph medik', /Did you mean "medic"/],
  ['bacth', /Did you mean batch/],
])('`%s` exits 2, names the cause and touches no file', async (line, message) => {
  const cwd = folderWith(FILES);
  const { status, stdout, stderr } = await heistlab(line.split(' '), { cwd });
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(STACK);
  expect([status, stdout]).toEqual([2, '']);
  expect(readdirSync(cwd).sort()).toEqual(Object.keys(FILES).sort());
  expect(read(cwd, 'old.csv')).toBe('precious');
});

it.runIf(existsSync('/dev/full'))('a full disk is a plain failure, for a file or for standard output', async () => {
  const cwd = folderWith(FILES);
  const batch = await heistlab(['batch', 'duel.json', '--runs', '3', '--out', '/dev/full'], { cwd });
  expect(batch.status).toBe(1);
  expect(batch.stderr).toMatch(/Cannot write \/dev\/full: no space left on device\.\n$/);
  const run = await heistlab(['run', 'duel.json'], { cwd, stdio: ['ignore', openSync('/dev/full', 'w'), 'pipe'] });
  expect(run).toMatchObject({ status: 1, stderr: 'Cannot write to standard output: no space left on device.\n' });
});

it.runIf(process.platform !== 'win32')('a write that fails midway leaves the old file whole', async () => {
  const cwd = folderWith(FILES);
  const command = [process.execPath, join(await built('code'), 'heistlab.js'), 'run', 'duel.json'];
  const limited = ['-c', 'ulimit -f 4; exec "$@"', 'sh', ...command, '--trace', 'old.csv', '--force'];
  expect(await start('sh', limited, { cwd }).ended).toMatchObject({
    status: 1,
    stderr: 'Cannot write old.csv: file too large.\n',
  });
  expect(read(cwd, 'old.csv')).toBe('precious');
  expect(readdirSync(cwd).sort()).toEqual(Object.keys(FILES).sort());
});

it.runIf(process.platform !== 'win32')('--force writes through a link', async () => {
  const cwd = folderWith(FILES);
  symlinkSync('old.csv', join(cwd, 'link.json'));
  await heistlab(['new', 'link.json', '--force'], { cwd });
  expect(lstatSync(join(cwd, 'link.json')).isSymbolicLink()).toBe(true);
  expect(read(cwd, 'old.csv')).toContain('"teams"');
});

it('a closed pipe is no failure, and the files are still written', async () => {
  const cwd = folderWith(FILES);
  const { child, ended } = await startHeistlab(['batch', 'duel.json', '--runs', '3', '--report', 'r.html'], { cwd });
  child.stdout.destroy();
  const { status, stderr } = await ended;
  expect(status).toBe(0);
  expect(stderr).not.toContain('Cannot');
  expect(read(cwd, 'r.html')).toContain('</html>');
});
