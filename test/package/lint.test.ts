import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { ROOT } from '../support/build.ts';
import { folderWith } from '../support/command.ts';

const MATH = ['random', 'sin', 'cos', 'tan', 'acos', 'atan2', 'exp', 'log', 'log2', 'pow', 'hypot'];
const LAYERS =
  'core hfsm level ecs components mechanics behaviour squad systems api features roles plugins scene sim lab cli sandbox'.split(
    ' ',
  );
const imports = (path) => `export { x } from '${path}';`;

const BROKEN = {
  ...Object.fromEntries(MATH.map((name) => [`systems/${name}.ts`, [`export const x = Math.${name};`, 'plugin']])),
  ...Object.fromEntries(
    LAYERS.slice(0, -1).map((layer, i) => [
      `${layer}/deep/upward.ts`,
      [imports(`../../${LAYERS[i + 1]}/x.ts`), 'noRestrictedImports'],
    ]),
  ),
  'lab/power.ts': ['export const x = (y: number) => y ** 0.3;', 'plugin'],
  'level/alias.ts': ['export const { sin } = Math;', 'plugin'],
  'scene/date.ts': ['export const x = Date.now();', 'noRestrictedGlobals'],
  'sim/clock.ts': ['export const x = performance.now();', 'noRestrictedGlobals'],
  'lab/dom.ts': ['export const x = document.title;', 'noRestrictedGlobals'],
  'sim/node.ts': [imports('node:fs'), 'noNodejsModules'],
  'sandbox/node.ts': [imports('node:fs'), 'noNodejsModules'],
  'sandbox/sibling.ts': [imports('../cli/x.ts'), 'noRestrictedImports'],
  'level/three.ts': [imports('three'), 'noRestrictedImports'],
  'hfsm/core.ts': [imports('../core/x.ts'), 'noRestrictedImports'],
  'core/hen.ts': [imports('./egg.ts'), 'noImportCycles'],
  'core/egg.ts': [imports('./hen.ts'), 'noImportCycles'],
};
const SOUND = {
  'sandbox/spin.ts': 'export const x = Math.sin(performance.now()) ** 2;',
  'cli/files.ts': imports('node:fs'),
  'systems/root.ts': 'export const x = Math.sqrt(2);',
  'sim/downward.ts': imports('../core/x.ts'),
  'hfsm/own.ts': imports('./x.ts'),
};

it('the linter holds the layers and bans what engines disagree on, and nothing else', () => {
  const sources = [...Object.entries(BROKEN).map(([file, [code]]) => [file, code]), ...Object.entries(SOUND)];
  const cwd = folderWith({
    ...Object.fromEntries(['biome.json', 'scripts/determinism.grit'].map((f) => [f, readFileSync(join(ROOT, f))])),
    ...Object.fromEntries(sources.map(([file, code]) => [`src/${file}`, code])),
  });
  const biome = join(ROOT, 'node_modules/@biomejs/biome/bin/biome');
  const args = [biome, 'lint', '--vcs-enabled=false', '--reporter=github', '--max-diagnostics=none', 'src'];
  const { stdout } = spawnSync(process.execPath, args, { cwd, encoding: 'utf8' });
  const found = [...stdout.matchAll(/::error title=(?:.*?\/)*?(\w+),file=.*?src\/(.*?),/g)];
  expect(Object.fromEntries(found.map(([, rule, file]) => [file, rule]))).toEqual(
    Object.fromEntries(Object.entries(BROKEN).map(([file, [, rule]]) => [file, rule])),
  );
});
