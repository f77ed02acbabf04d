import { expect, test } from 'vitest';
import { loadScene } from '../../src/scene/index.ts';
import { shippedSceneText } from '../../src/scene/shipped.ts';

const text = (await shippedSceneText('skirmish')).replace(/"name": "[^"]*"/, '"name": "Café 金庫 💰"');
const utf16 = () => Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`, 'utf16le');

test.each([
  ['UTF-8 with a mark', Buffer.from(`\uFEFF${text}`)],
  ['UTF-16 as PowerShell writes it', utf16()],
  ['big-endian UTF-16', utf16().swap16()],
])('a scene in %s is the same scene', async (_, bytes) => {
  const scene = await loadScene(bytes);
  expect(scene.name).toBe('Café 金庫 💰');
  expect(scene.hash).toBe((await loadScene(text)).hash);
});

test('a scene may hold the replacement character itself', async () => {
  expect((await loadScene(Buffer.from(text.replace('💰', '\uFFFD')))).name).toBe('Café 金庫 \uFFFD');
});
