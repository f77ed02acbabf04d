import { chromium } from 'playwright-core';
import { preview } from 'vite';
import { built } from './build.ts';
import { CHROMIUM } from './programs.ts';

export { describeWithChromium } from './programs.ts';

/** Headless, with WebGL drawn in software. Playwright's own flags turn off the background networking. */
export function launchChromium() {
  const args = ['--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--disable-quic'];
  return chromium.launch({ executablePath: CHROMIUM, args });
}

/** A new page, and a list that collects its console errors and uncaught exceptions. */
export async function openPage(browser, url, options = {}) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, ...options });
  const errors: string[] = [];
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  page.on('pageerror', (error) => errors.push(error.stack ?? error.message));
  page.setDefaultTimeout(120_000);
  await page.goto(url);
  return { page, errors };
}

/** Serves a folder on loopback, as a static host would. */
export async function serveFolder(folder) {
  const server = await preview({
    configFile: false,
    appType: 'mpa',
    logLevel: 'silent',
    build: { outDir: folder },
    preview: { host: '127.0.0.1', port: 0 },
  });
  return { url: server.resolvedUrls.local[0], close: () => server.close() };
}

export async function serveSandbox() {
  return serveFolder(await built('sandbox'));
}
