import { once } from 'node:events';
import { renameSync, writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, it, onTestFinished } from 'vitest';
import { folderWith, heistlab, openSandbox, until } from '../support/command.ts';
import { DUEL, FLOOR_OBJ, MESH_DUEL } from './scenes.ts';

/** Unlike fetch, sends the path and the Host header as given. */
async function ask(url, path, headers = {}) {
  const [response] = await once(get(url, { path, headers }), 'response');
  return response;
}

const FILES = {
  'duel.json': MESH_DUEL,
  'art/my floor.obj': FLOOR_OBJ,
  'art/other.obj': FLOOR_OBJ.replaceAll('12', '14'),
  'secret.txt': 'secret',
  'p.mjs': "export default { name: 'p', actions: { later: () => import('heistlab') } }; // 'heistlab'",
};
const beside = (path) => `/opened/beside?path=${encodeURIComponent(path)}`;

it('serves the sandbox, the scene, its mesh and its plugins on loopback, and nothing else', async () => {
  const cwd = folderWith(FILES);
  const settings = ['--seed', '5', '--set', 'name=</script>$&'];
  const { url, child, ended } = await openSandbox(['duel.json', '--plugin', 'p.mjs', ...settings], { cwd });
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
  const body = async (path) => text(await ask(url, path));
  const opened = JSON.parse(/id="heistlab-opened">(.*?)<\/script>/.exec(await body('/'))[1]);
  expect(opened).toMatchObject({ kind: 'scene', file: 'duel.json', seed: 5, overrides: { name: '</script>$&' } });
  expect(JSON.parse(await body('/opened/file'))).toEqual(MESH_DUEL);
  expect(await body(beside('art/my floor.obj'))).toBe(FLOOR_OBJ);
  expect(await body(opened.plugins[0])).toContain('globalThis.heistlabModules["heistlab"]');

  const others = ['secret.txt', 'art/other.obj', join(cwd, 'secret.txt')].map(beside);
  for (const path of [
    ...others,
    '/secret.txt',
    '/../package.json',
    '/..%2fpackage.json',
    '/assets/..%2fpackage.json',
    '/%',
  ]) {
    expect((await ask(url, path)).resume().statusCode, path).toBe(404);
  }
  expect((await ask(url, '/opened/file', { host: 'example.test' })).resume().statusCode).toBe(403);

  const second = await heistlab(['open', 'duel.json', '--port', new URL(url).port], { cwd });
  expect(second).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^Cannot listen on port \d+: address already in use/),
  });
  child.kill('SIGINT');
  expect((await ended).status).toBe(130);
});

it('tells the page when the scene, its mesh or a plugin changes, and follows the scene to another mesh', async () => {
  const cwd = folderWith(FILES);
  const { url } = await openSandbox(['duel.json', '--plugin', 'p.mjs'], { cwd });
  const status = async (path) => (await ask(url, path)).resume().statusCode;
  const changes = await ask(url, '/opened/changes');
  onTestFinished(() => void changes.destroy());
  let heard = '';
  changes.on('data', (data) => {
    heard += data;
  });
  async function save(file, content) {
    heard = '';
    writeFileSync(join(cwd, 'draft'), content);
    renameSync(join(cwd, 'draft'), join(cwd, file));
    return until(() => heard.trim());
  }

  await status('/opened/file');
  expect(await save('art/my floor.obj', `# edited\n${FLOOR_OBJ}`)).toBe('data: scene');
  expect(await save('p.mjs', "export default { name: 'q' };")).toBe('data: plugin');
  expect(await save('duel.json', '{ half saved')).toBe('data: scene');
  expect(await status('/opened/file')).toBe(200);
  expect(await save('duel.json', JSON.stringify({ ...DUEL, level: { mesh: { file: 'art/other.obj' } } }))).toBe(
    'data: scene',
  );
  await status('/opened/file');
  expect([await status(beside('art/other.obj')), await status(beside('art/my floor.obj'))]).toEqual([200, 404]);
  expect(await save('art/other.obj', FLOOR_OBJ)).toBe('data: scene');
});
