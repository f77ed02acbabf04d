import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { mix } from '../../src/core/random.ts';
import { VERSION } from '../../src/core/version.ts';
import { FLOOR_OBJ } from '../cli/scenes.ts';
import { roomSource } from '../lab/fixtures.ts';
import { MEDIC, shopSource } from '../sandbox/fixtures.ts';
import { momentIn, useSandbox } from '../sandbox/page.ts';
import { describeWithChromium } from '../support/browser.ts';
import { folderWith, heistlab, openSandbox, startHeistlab } from '../support/command.ts';
import { eventually } from '../support/page.ts';

const noticeOn = (page) => () => page.locator('.notice p').innerText();

describeWithChromium('links and files in the sandbox', () => {
  const open = useSandbox();

  test('a shared link comes back to the same moment, with its values, orders and agent', async () => {
    const sender = await open('#scene=bank&seed=5&tick=300', { permissions: ['clipboard-read', 'clipboard-write'] });
    await sender.click('Tune');
    await sender.click('crew sniper');
    await sender.field('crew sniper aggressiveness').fill('0.9');
    await sender.click('What if');
    await sender.click('Give');
    await sender.field('Time').fill('450');
    await sender.click(`Inspect ${MEDIC}`);
    await sender.click('Share');
    await sender.page.getByText('Copied to the clipboard').waitFor();
    const { page, read, hash, region } = await open(await sender.page.evaluate('navigator.clipboard.readText()'));
    expect([await read('tick.value'), await read('commands.value.length')]).toEqual([450, 2]);
    expect(await hash()).toBe(await sender.hash());
    expect(await region('Selected agent').innerText()).toContain('medic');
    expect(await page.locator('.notice').count()).toBe(0);
  });

  test('tuned values outlive the tab and a link to the same scene, until they are reset', async () => {
    const { page, click, field, read, settled } = await open('');
    async function inANewTab(hash) {
      const address = page.url().split('#')[0];
      await page.goto('about:blank');
      await page.goto(address + hash);
      await settled();
    }
    async function pickAmbush() {
      await field('Scene').selectOption('ambush');
      await eventually(() => read('base.file')).toBe('ambush');
    }
    await pickAmbush();
    await click('Tune');
    await click('hunters sniper');
    await field('hunters sniper agility').fill('0.95');
    await inANewTab('#scene=ambush&tick=1');
    expect(await read('tuned.value')).toEqual({});
    await inANewTab('#scene=getaway');
    await pickAmbush();
    expect(await read('tuned.value')).toEqual({ 'teams.hunters.roles.sniper.agility': 0.95 });
    expect(await noticeOn(page)()).toBe('Your work on Ambush is back: 1 tuned value.');
    await click('Start afresh');
    await eventually(() => read('tuned.value')).toEqual({});
    await inANewTab('#scene=getaway');
    await pickAmbush();
    expect(await read('tuned.value')).toEqual({});
  });

  test('damaged and outdated links get a message, and markup in a link stays text', async () => {
    const good = await momentIn();
    const { page, read } = await open(good.slice(0, 200));
    expect(await noticeOn(page)()).toContain('This link is damaged');
    expect(await read('base.file')).toBe('bank');
    const markup = '<img src=x onerror=alert(1)>';
    for (const [link, message] of [
      ['#scene=bnak', 'unknown scene "bnak". Did you mean "bank"?'],
      [await momentIn(undefined, { commands: [{ type: 'eval', tick: 3 }] }), 'unknown type of command "eval"'],
      [await momentIn(undefined, { overrides: { 'roles.medic.agility': 9 } }), 'Cannot set roles.medic.agility=9'],
      [await momentIn(undefined, { hash: '00000000' }), 'The scene has changed'],
      [await momentIn(shopSource({ name: markup }), { version: markup }), `is from Heistlab ${markup}`],
    ]) {
      await page.evaluate((hash) => location.assign(hash), link);
      await eventually(noticeOn(page)).toContain(message);
    }
    expect([await read('run.scene.name'), await page.locator('img').count()]).toEqual([markup, 0]);
  });

  test('a run too large for a link is offered as a trace, which opens by a drop, whatever its version', async () => {
    const { page, click, read, drop, downloaded, field, region, hash } = await open(await momentIn());
    const labels = Array.from({ length: 1000 }, (_, i) => ({ text: `${mix(i, 1)}${mix(i, 2)}`, at: [1, 0, 1] }));
    await drop('big.json', JSON.stringify(roomSource('red', { labels })));
    await eventually(() => read('base.file')).toBe('big.json');
    await eventually(() => read('run.complete')).toBe(true);
    await field('Time').press('End');
    const [ending, last] = [await hash(), await read('frame.value')];
    await click('Share');
    expect(await page.getByRole('dialog').innerText()).toContain('too large for a link');
    const { name, bytes } = await downloaded('Save the trace');
    expect(name).toBe('big-3.jsonl.gz');
    await click('Close');

    await drop(name, bytes);
    await eventually(() => read('tick.value')).toBe(0);
    await field('Time').press('End');
    expect(await hash()).toBe(ending);

    await drop('old.jsonl', String(gunzipSync(bytes)).replace(`"version":"${VERSION}"`, '"version":"0.0.1"'));
    await eventually(noticeOn(page)).toContain('plays from its recorded frames');
    await click('Dismiss');
    await field('Time').press('End');
    expect(await read('live')).toBeNull();
    expect(JSON.stringify(await read('frame.value'))).toBe(JSON.stringify(last));
    await page.keyboard.press('n');
    expect(await region('Why').textContent()).toMatch(/rule .* matched/i);

    await drop('cut.jsonl.gz', bytes.subarray(0, 500));
    await eventually(noticeOn(page)).toContain('cut.jsonl.gz: the gzip file is damaged');
    expect(await read('run.version')).toBe('0.0.1');
  });

  test("a bad scene gets the command line's message, and the run on show stays", async () => {
    const { page, field, read } = await open(await momentIn());
    const text = JSON.stringify(shopSource(), null, 2);
    const inAWall = shopSource();
    inAWall.teams.crew.agents[0].at = [20.2, 0, 6];
    const files = {
      'syntax.json': text.replace('"level":', '"level"'),
      'role.json': text.replace('"medic"', '"medik"'),
      'wall.json': inAWall,
    };
    const cwd = folderWith(files);
    for (const file of Object.keys(files)) {
      await field('Scene or trace').setInputFiles(join(cwd, file));
      const { status, stderr } = await heistlab(['run', file], { cwd });
      await eventually(noticeOn(page)).toMatch(new RegExp(`^${file}:\\d+`));
      expect([status, stderr]).toEqual([2, expect.stringContaining(await noticeOn(page)())]);
    }
    expect(await read('run.scene.name')).toBe('Shop');
  });

  test('a bare mesh opens the editor, and plays from there', async () => {
    const { page, read, drop } = await open(await momentIn());
    await drop('bricks.png', '');
    await eventually(noticeOn(page)).toContain('bricks.png is not a scene, a trace or a mesh');
    await drop('hall.obj', FLOOR_OBJ);
    await page.getByText('hall.obj is in').waitFor();
    await page.locator('.editor').getByRole('button', { name: 'Play' }).click();
    await eventually(() => read('base.file')).toBe('hall.jsonc');
  });

  test('the editor takes every tuned value, wherever the playhead is', async () => {
    const commands = [{ type: 'set', path: 'lockTime', value: 7, tick: 50 }];
    const { click, field } = await open(await momentIn(undefined, { commands }));
    await click('Menu');
    await click('Edit the level');
    expect(await field(/^lock time/).inputValue()).toBe('7');
  });

  test('a tab that is reloaded under a new `--set` plays the new value', async () => {
    const cwd = folderWith({ 'shop.json': shopSource() });
    // The browser would log the loss of the first server as an error.
    const withoutWatching = (page) => page.route('**/opened/changes', (route) => route.fulfill({ status: 204 }));
    const first = await openSandbox(['shop.json', '--set', 'lockTime=2'], { cwd });
    const { page, read, settled } = await open(first.url, { prepare: withoutWatching });
    first.child.kill();
    await first.ended;
    const again = ['open', 'shop.json', '--set', 'lockTime=5', '--port', new URL(first.url).port];
    await (await startHeistlab(again, { cwd })).printed(/http:/);
    await page.reload();
    await settled();
    expect(await read('tuned.value')).toEqual({ lockTime: 5 });
  });

  test('`heistlab open` hands over a scene and a plugin, and tuned values outlive edits and reloads', async () => {
    const source = shopSource();
    source.teams.crew.agents[2].role = 'lookout';
    const plugin = `export default { name: 'extra', roles: { lookout: { extends: 'scout' } } };`;
    const cwd = folderWith({ 'shop.json': source, 'extra.mjs': plugin });
    const { url } = await openSandbox(['shop.json', '--plugin', 'extra.mjs', '--seed', '8', '--set', 'lockTime=2'], {
      cwd,
    });
    const { page, read, click, field, region, settled } = await open(url);
    await click('Tune');
    await click('crew lookout');
    await field('crew lookout agility').fill('0.15');
    // The workers can play a lookout only if they have loaded the plugin.
    await eventually(() => region('Forecast').innerText()).toMatch(/[1-9]\d* paired run.*crew: \d/s);
    expect(await region('Forecast').getByRole('alert').count()).toBe(0);
    await click('Tune');
    writeFileSync(join(cwd, 'shop.json'), '{ "level": }');
    await eventually(noticeOn(page)).toContain('shop.json:1');
    writeFileSync(join(cwd, 'shop.json'), JSON.stringify({ ...source, name: 'Edited' }));
    await eventually(() => read('run.scene.name')).toBe('Edited');
    await page.reload();
    await settled();
    expect(await read('run.seed')).toBe(8);
    expect(await read('run.scene.overrides')).toEqual({ lockTime: 2, 'teams.crew.roles.lookout.agility': 0.15 });
  });
});
