import { readFileSync } from 'node:fs';
import { parse } from 'jsonc-parser';
import { expect, test } from 'vitest';
import { designer, serveFile, traitOf } from '../sandbox/designer.ts';
import { useSandbox } from '../sandbox/page.ts';
import { describeWithChromium } from '../support/browser.ts';
import { eventually } from '../support/page.ts';

// What Chromium held after some work in 0.1.0, and links that it gave. Maps and typed arrays are tagged with their class.
const STORED = readFileSync(new URL('../fixtures/format-1/browser.json', import.meta.url), 'utf8');
const { links, editor } = JSON.parse(STORED);
const AGILITY = 'teams.hunters.roles.sniper.agility';

async function putBack(text) {
  const stored = JSON.parse(text, (_, value) => (value?.$class ? new window[value.$class](value.items) : value));
  Object.assign(localStorage, stored.localStorage);
  const request = indexedDB.open('heistlab-editor');
  request.onupgradeneeded = () => {
    const table = request.result.createObjectStore('work');
    for (const [key, value] of stored.editor) table.put(value, key);
  };
  await new Promise((resolve) => request.addEventListener('success', resolve));
}

describeWithChromium('what 0.1.0 left in the browser', () => {
  const open = useSandbox();

  test('its edits, their undo, its meshes and its tuned values all open', async () => {
    const { text } = editor.flatMap(([, { history }]) => history.drafts).find(({ file }) => file === 'my.jsonc');
    const { url } = await serveFile(text);
    const prepare = async (page) => {
      await page.route(`${url}blank`, (route) => route.fulfill({ contentType: 'text/html', body: '' }));
      await page.goto(`${url}blank`);
      await page.evaluate(putBack, STORED);
    };
    const tab = designer(await open(url, { prepare }));
    await tab.reload();
    expect(await tab.tuned()).toEqual({ [traitOf('agility')]: 0.9 });
    await tab.openEditor();
    expect(parse(await tab.saved())).toMatchObject({ lockTime: 5, timeLimit: 33 });
    for (let step = 0; step < 3; step++) await tab.inEditor('Undo').click();
    expect(await tab.saved()).toBe(text);
    await tab.leaveEditor();

    await (await tab.recent()).filter({ hasText: 'hall' }).click();
    await eventually(() => tab.read('base.timeLimit')).toBe(44);
    expect(await tab.read('base.level.mesh.indices.length')).toBe(6);
    await tab.field('Scene').selectOption('ambush');
    await eventually(() => tab.read('tuned.value')).toEqual({ [AGILITY]: 0.95 });

    await tab.field('Scene').selectOption('skirmish');
    await eventually(async () => {
      // Asked only if the shipped scene has changed since.
      if (await tab.button('Keep my edits').count()) await tab.click('Keep my edits');
      return tab.read('base.timeLimit');
    }).toBe(77);
  });

  test('its links open with their scene, values, orders and moment, and leave nobody frozen', async () => {
    const { page, read, notice } = designer(await open(links.own));
    expect(await notice()).toContain('from Heistlab 0.1.0');
    expect([await read('base.name'), await read('tick.value')]).toEqual(['Yard', 10]);
    expect(await read('tuned.value')).toEqual({ [traitOf('agility')]: 0.9 });

    await page.evaluate((hash) => location.assign(hash), links.shipped);
    await eventually(() => read('base.file')).toBe('ambush');
    expect(await read('commands.value')).toMatchObject([{ path: AGILITY, tick: 40 }, { order: 'hold' }]);

    await page.evaluate((hash) => location.assign(hash), links.driving);
    await eventually(() => read('base.file')).toBe('skirmish');
    expect(await read('commands.value.at(-1)')).toMatchObject({ type: 'control', control: 'ai' });
  });
});
