import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'vite';
import { afterAll, beforeAll, expect, inject } from 'vitest';
import { launchChromium, serveFolder } from './browser.ts';
import { ROOT } from './build.ts';

export const eventually = (read) => expect.poll(read, { timeout: 120_000 });

/** Clicks a button, and gives the file that it saves. */
export async function downloadBy(button) {
  const [download] = await Promise.all([button.page().waitForEvent('download'), button.click()]);
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

/** One browser, and the server that `serve` starts, for a group of tests. Both are set by the time that they run. */
export function useBrowser(serve = () => undefined) {
  const shared = { browser: undefined, server: undefined };
  beforeAll(async () => {
    [shared.browser, shared.server] = await Promise.all([launchChromium(), serve()]);
  });
  afterAll(() => Promise.all([shared.browser?.close(), shared.server?.close()]));
  return shared;
}

/** Builds and serves a page that mounts one part of the sandbox on its own. */
export async function servePage(folder) {
  const outDir = join(inject('runFolder'), folder);
  const root = join(ROOT, folder);
  await build({ configFile: join(ROOT, 'vite.config.ts'), root, logLevel: 'error', build: { outDir } });
  return serveFolder(outDir);
}
