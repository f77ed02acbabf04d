import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { loadScene, withOverrides } from '../../src/scene/index.ts';
import { agent, shipped } from './helpers.ts';

const page = readFileSync('docs/scenes.md', 'utf8');

test('the examples in docs/scenes.md make one scene', async () => {
  const [whole, ...parts] = [...page.matchAll(/```jsonc\n(.*?)```/gs)].map(([, text]) => text);
  const scene = await loadScene(
    whole.replace('{', `{${parts.join()},`).replace('"role": "guardian"', '"role": "breacher"'),
  );
  expect(agent(scene, 'crew.breacher.1').weapon).toMatchObject({ name: 'shotgun', damage: 45 });
  expect(scene.scripts).toHaveLength(1);
});

test('every parameter path in docs/scenes.md exists in bank', async () => {
  const scene = await shipped('bank');
  const table = page.split(/^\| Path .*/m)[1].split('\n\n')[0];
  const words = { weapon: 'pistol', brain: 'flat', lure: false, locked: false };
  const paths = [...table.matchAll(/`(.*?)`/g)].map(([, path]) => path);
  expect(paths.length).toBeGreaterThan(10);
  for (const path of paths) {
    const value = words[path.split('.').at(-1)] ?? 1;
    expect(Object.values(withOverrides(scene, { [path]: value }).overrides)).toEqual([value]);
  }
});
