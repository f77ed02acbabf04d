import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'vite';
import { expect, it } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { built, ROOT } from '../support/build.ts';
import { folderWith } from '../support/command.ts';

const read = (...path) => readFileSync(join(...path), 'utf8');

async function licencesOf(part) {
  const sections = read(await built(part), 'licences.md')
    .split(/^## (?=\S+ - \d)/m)
    .slice(1);
  return Object.fromEntries(sections.map((section) => [section.split(' ')[0], section]));
}

async function builtCode() {
  const folder = await built('code');
  return readdirSync(folder)
    .map((file) => (file.endsWith('js') ? read(folder, file) : ''))
    .join('\n');
}

it.each(['code', 'sandbox'])("the %s ships a licence text for each package, Draco's too", async (part) => {
  const licences = await licencesOf(part);
  expect(Object.keys(licences).filter((name) => licences[name].length < 500)).toEqual([]);
  expect(licences.draco3dgltf).toMatch(/The Draco Authors.*Apache License.*END OF TERMS AND CONDITIONS/s);
});

it('the licences name a package that only a worker uses, and none that is not included', async () => {
  const packageNamed = (name) => ({
    [`node_modules/${name}/package.json`]: { name, version: '1.0.0', license: 'MIT' },
    [`node_modules/${name}/index.js`]: `console.log('${name}');`,
    [`node_modules/${name}/LICENSE`]: `The terms of ${name}`,
  });
  const root = folderWith({
    'index.html': '<script type="module" src="main.js"></script>',
    'main.js': "new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });",
    'worker.js': "import 'used';",
    ...packageNamed('used'),
    ...packageNamed('spare'),
  });
  const outDir = join(root, 'site');
  await build({ configFile: join(ROOT, 'vite.config.ts'), root, logLevel: 'error', build: { outDir } });
  expect(read(outDir, 'licences.md').split('\n## ').slice(1)).toEqual(['used - 1.0.0 (MIT)\n\nThe terms of used\n']);
});

it("the sandbox says where bitECS's source is, and the library shares the installed copy", async () => {
  expect((await licencesOf('sandbox')).bitecs).toMatch(
    /source code is available .* at https:\/\/github.com\/\S+bitECS/,
  );
  expect(await licencesOf('code')).not.toHaveProperty('bitecs');
  expect(await builtCode()).toMatch(/^import .* from "bitecs";$/m);
});

it('every dependency is used', () => {
  const files = execFileSync('git', ['ls-files', '-co', '--exclude-standard', '*.ts', '*.tsx', '*.js'], { cwd: ROOT });
  const present = String(files)
    .split('\n')
    .filter((file) => file && existsSync(join(ROOT, file)));
  const code = present.map((file) => read(ROOT, file)).join('\n');
  const isUsed = (name) => {
    const { bin = {} } = JSON.parse(read(ROOT, 'node_modules', name, 'package.json'));
    const isRun = Object.values(manifest.scripts).some((script) => Object.hasOwn(bin, script.split(' ')[0]));
    return isRun || new RegExp(`(from |import\\(|resolve\\()'${name.replace('@types/', '')}['/:]`).test(code);
  };
  const names = Object.keys({ ...manifest.dependencies, ...manifest.devDependencies });
  expect(names.filter((name) => !isUsed(name))).toEqual([]);
});
