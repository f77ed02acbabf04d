import { join, resolve } from 'node:path';
import { build } from 'vite';
import type { BatchResult } from '../src/lab/types.ts';
import { launchChromium, openPage, serveFolder } from '../test/support/browser.ts';
import { batchBank, digest } from './command.ts';
import { agree, type Figure, formatTime, QUICK, race, SCRATCH } from './harness.ts';

const RUNS = QUICK ? 60 : 600;
const WORKERS = 2;

export async function run(): Promise<Figure[]> {
  const outDir = join(SCRATCH, 'browser-page');
  await build({
    configFile: 'vite.config.ts',
    root: resolve('bench/browser-page'),
    logLevel: 'error',
    build: { outDir },
  });
  const [server, browser] = await Promise.all([serveFolder(outDir), launchChromium()]);
  try {
    const { page } = await openPage(browser, server.url);
    await page.waitForFunction('window.runBatch !== undefined');
    const answers = new Set<string>();
    const note = (result: BatchResult): number => {
      answers.add(digest(result));
      return 1;
    };
    const inNode = (runs: number) => (): number => note(batchBank(runs, WORKERS));
    const inBrowser = (runs: number) => async (): Promise<number> =>
      note(await page.evaluate(`runBatch(${runs}, ${WORKERS})`));

    // Fills the bake cache.
    batchBank(1, 1);
    const times = await race(
      { node: inNode(RUNS), browser: inBrowser(RUNS), nodeStart: inNode(WORKERS), browserStart: inBrowser(WORKERS) },
      { rounds: QUICK ? 1 : 2, warmUps: 0 },
    );
    agree(answers.size === 2, 'the batches differ');
    const [node, chromium] = [times.node - times.nodeStart, times.browser - times.browserStart];
    return [
      {
        work: `A batch of ${RUNS} on ${WORKERS} of the browser's workers against Node, each less its start-up`,
        detail: `Chromium ${browser.version()} ${formatTime(chromium)}, Node ${formatTime(node)}`,
        value: chromium / node,
        target: { atMost: 1.3 },
      },
    ];
  } finally {
    await Promise.all([browser.close(), server.close()]);
  }
}
