import { join } from 'node:path';
import { build } from 'vite';

/** Bundles a program for Node, as users run the product, and returns the file to run. */
export async function bundle(entry: string, outDir: string): Promise<string> {
  await build({
    configFile: false,
    logLevel: 'error',
    build: {
      ssr: entry,
      outDir,
      rolldownOptions: { output: { entryFileNames: 'part.mjs', codeSplitting: false, topLevelVar: false } },
    },
  });
  return join(outDir, 'part.mjs');
}
