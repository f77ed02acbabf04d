import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { folderWith, heistlab, openSandbox, until } from '../support/command.ts';
import { DUEL, pluginWith, records, STACK } from './scenes.ts';

const TYPED = {
  'duel.json': DUEL,
  'mod/slow.ts': `import type { Plugin } from 'heistlab';
    import { half } from 'halves';
    import { Pace } from './parts/pace.js';
    export default { name: 'slow', roles: { rifleman: { speed: half(Pace.Walk) } } } satisfies Plugin;`,
  'mod/parts/pace.ts': "import data from './data.json';\nexport enum Pace { Walk = data.walk }",
  'mod/parts/data.json': { walk: 3 },
  'node_modules/halves/package.json': { name: 'halves', version: '1.0.0' },
  'node_modules/halves/index.js': 'exports.half = (x) => x / 2;',
};

async function output(cwd, line) {
  const { status, stdout, stderr } = await heistlab(line.split(' '), { cwd });
  expect(status, stderr).toBe(0);
  return stdout;
}

it('runs a plugin of several TypeScript files alike in one run and on workers', async () => {
  const cwd = folderWith(TYPED);
  expect(await output(cwd, 'params duel.json --plugin mod/slow.ts')).toMatch(/roles\.rifleman\.speed +1\.5 /);
  await output(cwd, 'batch duel.json --plugin mod/slow.ts --runs 2 --workers 2 --out r.csv');
  const { hash } = JSON.parse(await output(cwd, 'run duel.json --plugin mod/slow.ts --seed 2 --json'));
  expect(records(cwd, 'r.csv')[1].hash).toBe(hash);
});

it("a stamp follows imported files and packages' versions, but not comments or the folder", async () => {
  async function stampWith(changes) {
    const cwd = folderWith({ ...TYPED, ...changes });
    await output(cwd, 'batch duel.json --plugin mod/slow.ts --runs 1 --workers 1 --out r.csv');
    return records(cwd, 'r.csv')[0].version;
  }
  const stamp = await stampWith({});
  const commented = `// Metres a second.\n${TYPED['mod/parts/pace.ts']}`.replaceAll('\n', '\r\n');
  expect(await stampWith({ 'mod/parts/pace.ts': commented })).toBe(stamp);
  expect(await stampWith({ 'mod/parts/data.json': { walk: 4 } })).not.toBe(stamp);
  expect(await stampWith({ 'node_modules/halves/package.json': { version: '1.0.1' } })).not.toBe(stamp);
});

it('each file of a plugin keeps its place, and may use Node, CommonJS and the shared modules', async () => {
  const cwd = folderWith({
    'duel.json': DUEL,
    'mod/p.mjs': `import { query } from 'bitecs';
      import { kit } from 'heistlab';
      import own from 'reads-itself';
      import { beside, late } from './lib/a.mjs';
      import old from './lib/b.cjs';
      await import('not-installed').catch(() => {});
      console.error(JSON.stringify([typeof query, typeof kit.random, own, beside, late, old]));
      export default { name: 'p' };`,
    'mod/lib/a.mjs': `import { readFileSync } from 'fs';
      import { createRequire } from 'node:module';
      const require = createRequire(import.meta.url);
      export const beside = readFileSync(new URL('a.txt', import.meta.url), 'utf8') + require('./n.json');
      const name = './late.mjs';
      export const late = (await import(name)).default;`,
    'mod/lib/a.txt': 'beside',
    'mod/lib/n.json': '7',
    'mod/lib/late.mjs': "export default 'late';",
    'mod/lib/b.cjs': "module.exports = require('node:path').basename(__dirname) + require('reads-itself');",
    'node_modules/reads-itself/index.js': "module.exports = require('fs').readdirSync(__dirname)[0];",
  });
  const { status, stderr } = await heistlab('run duel.json --plugin mod/p.mjs'.split(' '), { cwd });
  expect([status, stderr]).toEqual([0, '["function","function","index.js","beside7","late","libindex.js"]\n']);
});

it('workers run the plugin that was stamped, even if its file changes meanwhile', async () => {
  const spoil = "import { writeFileSync } from 'node:fs'; writeFileSync('p.mjs', 'throw 1');";
  const cwd = folderWith({ 'duel.json': DUEL, 'p.mjs': pluginWith("return 'done';", spoil) });
  expect(await output(cwd, 'batch duel.json --plugin p.mjs --runs 2 --workers 1')).toContain('2 runs');
});

it.each([
  ['export const a = 1;\nlet b: = 2;', /^Cannot load the plugin mod\/slow\.ts: mod.parts.pace\.ts:2: Unexpected "="/],
  ["export * from './gone.ts';", /pace\.ts:1: Could not resolve "\.\/gone\.ts"/],
  ["export { Pace } from 'heistlab';", /^Cannot load the plugin mod\/slow\.ts: .{0,300}export named 'Pace'\n$/],
])('names the place of a fault in an imported file: %j', async (source, message) => {
  const cwd = folderWith({ ...TYPED, 'mod/parts/pace.ts': source });
  const { status, stderr } = await heistlab('run duel.json --plugin mod/slow.ts'.split(' '), { cwd });
  expect([status, stderr]).toEqual([2, expect.stringMatching(message)]);
  expect(stderr).not.toMatch(STACK);
});

it('serves the bundle to the sandbox, and reloads it when any of its files changes or appears', async () => {
  const cwd = folderWith(TYPED);
  const { url } = await openSandbox(['duel.json', '--plugin', 'mod/slow.ts'], { cwd });
  const changes = (await fetch(`${url}opened/changes`)).body.getReader();
  async function load() {
    await (await fetch(url)).text();
    const code = await (await fetch(`${url}opened/plugin-0.js`)).text();
    const module = await import(`data:text/javascript;base64,${Buffer.from(code).toString('base64')}`);
    return module.default.roles.rifleman.speed;
  }
  async function save(file, content) {
    let heard = '';
    changes.read().then(({ value }) => {
      heard = String(Buffer.from(value));
    });
    // Saved again until heard, as a file that is new to the watcher is first only noted.
    await until(async () => {
      writeFileSync(join(cwd, 'mod/parts', file), content);
      await new Promise((resume) => setTimeout(resume, 300));
      return heard;
    });
    expect(heard).toContain('data: plugin');
  }
  expect(await load()).toBe(1.5);
  await save('data.json', '{ "walk": 5 }');
  expect(await load()).toBe(2.5);
  await save('pace.ts', "export * from './new.ts';");
  await expect(load()).rejects.toThrow('Could not resolve "./new.ts"');
  await save('new.ts', "export { EOL as Pace } from 'node:os';");
  await expect(load()).rejects.toThrow('new.ts:1: it imports node:os, which a browser does not have.');
  await changes.cancel();
});
