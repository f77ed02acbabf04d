// Takes the manual's still pictures in the built sandbox. Needs Chromium, and Debian's package `pngquant`.
// Usage, after `npm run build`: tsx scripts/docs/stills.ts SEED, for a run of the bank in which a robber falls.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import type { SimEvent } from '../../src/core/events.ts';
import { TICKS_PER_SECOND } from '../../src/core/units.ts';
import { launchChromium, openPage, serveFolder } from '../../test/support/browser.ts';
import { ROOT } from './pages.ts';

const seed = process.argv[2] ?? '1';
const server = await serveFolder(join(ROOT, 'dist/sandbox'));
const browser = await launchChromium();
try {
  const { page } = await openPage(browser, `${server.url}#scene=bank&seed=${seed}&tick=0`, { reducedMotion: 'reduce' });
  await page.waitForFunction('heistlab.session?.run.complete && !document.querySelector(".busy")');
  const events: SimEvent[] = await page.evaluate('heistlab.session.run.history.events');
  const fall = events.find((event) => event.type === 'fall' && /^crew\.(?!medic)/.test(event.agent));
  if (!fall) throw new Error(`With seed ${seed}, no robber falls. Try another.`);

  const button = (name: string) => page.getByRole('button', { name, exact: true }).first();
  async function keep(name: string): Promise<void> {
    await page.mouse.move(0, 0);
    await page.waitForTimeout(1500);
    const path = join(ROOT, 'docs/images', name);
    await page.screenshot({ path });
    execFileSync('pngquant', ['--force', '--output', path, path]);
    console.log(`Wrote docs/images/${name}`);
  }

  await page.evaluate(`heistlab.session.visit(${fall.tick - TICKS_PER_SECOND})`);
  await button('Lab').click();
  await page.getByLabel('Runs', { exact: true }).fill('100');
  await button('Run').click();
  await button('Report').waitFor();
  await keep('lab.png');

  await page.evaluate(`heistlab.session.visit(${fall.tick + 2 * TICKS_PER_SECOND})`);
  await page.locator('.prompt.fallen').getByRole('button').first().click();
  await keep('why.png');
} finally {
  await browser.close();
  await server.close();
}
