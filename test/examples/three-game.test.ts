import { join } from 'node:path';
import { build } from 'vite';
import { expect, it, onTestFinished } from 'vitest';
import { describeWithChromium, launchChromium, openPage, serveFolder } from '../support/browser.ts';
import { projectWith } from '../support/install.ts';

describeWithChromium('the three.js game', () => {
  const editions = ['examples', 'test/fixtures/format-1/manual/examples'];
  it.each(editions)('in %s, lets the player fire, take gold, draw a guard, be caught and restart', async (examples) => {
    const root = join(await projectWith({}, examples), 'examples/three-game');
    await build({ root, configFile: false, logLevel: 'error' });
    const server = await serveFolder(join(root, 'dist'));
    const browser = await launchChromium();
    onTestFinished(() => Promise.all([browser.close(), server.close()]));
    const { page, errors } = await openPage(browser, server.url, { viewport: { width: 480, height: 300 } });
    const shows = (text) => page.locator('#status', { hasText: text }).waitFor();

    await shows(/Gold 0\/4.*Unseen/);
    await page.mouse.move(240, 150);
    await page.keyboard.press('q');
    await shows(/Suspected|Spotted/);

    await page.keyboard.press('r');
    await page.keyboard.down('d');
    await shows('Gold 1/4');
    await shows('Caught');
    await page.keyboard.up('d');

    await page.keyboard.press('r');
    await shows(/Gold 0\/4/);
    const [full] = /Ammo \d+/.exec(await page.locator('#status').textContent());
    await page.mouse.down();
    await page.locator('#status', { hasText: 'Ammo', hasNotText: full }).waitFor();
    expect(errors).toEqual([]);
  });
});
