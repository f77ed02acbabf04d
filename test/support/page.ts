import { join } from 'node:path';
import { build } from 'vite';
import { inject } from 'vitest';
import { serveFolder } from './browser.ts';
import { ROOT } from './build.ts';

/** Builds and serves a page that mounts one part of the sandbox on its own. */
export async function servePage(folder) {
  const outDir = join(inject('runFolder'), folder);
  const root = join(ROOT, folder);
  await build({ configFile: join(ROOT, 'vite.config.ts'), root, logLevel: 'error', build: { outDir } });
  return serveFolder(outDir);
}
