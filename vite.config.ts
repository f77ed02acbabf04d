import { join } from 'node:path';
import { defineConfig, type Rolldown } from 'vite';

// The glTF and Draco packages name Node's modules in code that no browser reaches.
const HARMLESS = /externalized for browser compatibility, imported by ".*(@gltf-transform|draco3dgltf)/;

const rolldownOptions: Rolldown.RolldownOptions = {
  // As `var`, top-level constants are not folded into hot code.
  output: { topLevelVar: false },
  onLog(level, log, handle) {
    if (!HARMLESS.test(log.message)) handle(level, log);
  },
};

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
