import { join } from 'node:path';
import { defineConfig } from 'vite';

// As `var`, top-level constants are not folded into hot code.
const rolldownOptions = { output: { topLevelVar: false } };

/** The sandbox: a static site that works from any folder of any host. */
export default defineConfig({
  root: join(import.meta.dirname, 'src/sandbox'),
  base: './',
  worker: { format: 'es', rolldownOptions },
  build: {
    outDir: join(import.meta.dirname, 'dist/sandbox'),
    emptyOutDir: true,
    target: 'es2023',
    license: { fileName: 'licences.md' },
    chunkSizeWarningLimit: 1500,
    reportCompressedSize: false,
    rolldownOptions,
  },
});
