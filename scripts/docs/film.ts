// Films the README's moving picture in the built sandbox. Needs Chromium, and img2webp (Debian's package `webp`).
// Usage, after `npm run build`: tsx scripts/docs/film.ts SEED, for a run of the bank with a vault opened and a robber down.
import { execFileSync } from 'node:child_process';
import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { SimEvent } from '../../src/core/events.ts';
import { TICKS_PER_SECOND } from '../../src/core/units.ts';
import { launchChromium, openPage, serveFolder } from '../../test/support/browser.ts';
import { ROOT } from './pages.ts';

const STEP = 3;
/** A paused camera holds still for a second either way, so a shot reaches just less far from its middle. */
const REACH = 18;

const seed = process.argv[2] ?? '1';
const folder = mkdtempSync(join(tmpdir(), 'heistlab-film-'));
const server = await serveFolder(join(ROOT, 'dist/sandbox'));
const browser = await launchChromium();
try {
  const options = { viewport: { width: 1120, height: 630 }, reducedMotion: 'reduce' };
  const { page } = await openPage(browser, `${server.url}#scene=bank&seed=${seed}&tick=0`, options);
  await page.waitForFunction('heistlab.session?.run.complete && !document.querySelector(".busy")');
  const events: SimEvent[] = await page.evaluate('heistlab.session.run.history.events');
  const opened = events.find(({ type }) => type === 'vault')?.tick ?? Number.POSITIVE_INFINITY;
  const fall = events.find((event) => event.type === 'fall' && event.agent.startsWith('crew.') && event.tick > opened);
  if (!fall) throw new Error(`With seed ${seed}, no robber falls after a vault has opened. Try another.`);

  const frames: string[][] = [];
  async function keep(milliseconds: number): Promise<void> {
    const path = join(folder, `${frames.length}.png`);
    await page.screenshot({ path });
    frames.push(['-d', String(milliseconds), path]);
  }
  async function visit(tick: number): Promise<void> {
    await page.evaluate(`heistlab.session.visit(${tick}); new Promise(requestAnimationFrame)`);
  }

  for (const middle of [opened + 6, fall.tick - 2 * REACH - STEP, fall.tick]) {
    await visit(0);
    await visit(middle);
    for (let tick = middle - REACH; tick <= middle + REACH; tick += STEP) {
      await visit(tick);
      await keep((1000 * STEP) / TICKS_PER_SECOND);
    }
  }
  const ask = page.locator('.prompt.fallen').getByRole('button').last();
  await ask.focus();
  await keep(1200);
  await ask.click();
  await page.waitForTimeout(1500);
  await keep(5000);

  execFileSync('img2webp', ['-lossy', '-q', '70', ...frames.flat(), '-o', join(ROOT, 'docs/images/heist.webp')]);
  console.log(`Wrote docs/images/heist.webp from the ${frames.length} frames in ${folder}`);
} finally {
  await browser.close();
  await server.close();
}
