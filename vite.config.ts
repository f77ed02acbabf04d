import { join } from 'node:path';
import { defineConfig, type Rolldown } from 'vite';
import { licences } from './scripts/build/licences.ts';
import { portableDraco } from './scripts/build/portable-draco.ts';

// The glTF package names Node's modules in code that no browser reaches.
const NODE_ONLY = /externalized for browser compatibility, imported by ".*@gltf-transform/;
// The library holds the baker, and is itself fetched only for plugins.
const WHOLE_LIBRARY = /bake\.ts is dynamically imported .* statically imported by src\/index\.ts,/;

const rolldownOptions: Rolldown.RolldownOptions = {
  // As `var`, top-level constants are not folded into hot code.
  output: { topLevelVar: false },
  onLog(level, log, handle) {
    if (![NODE_ONLY, WHOLE_LIBRARY].some((harmless) => harmless.test(log.message))) handle(level, log);
  },
};

const { collect, write } = licences();

/** The sandbox: a static site that works from any folder of any host. */
export default defineConfig({
  root: join(import.meta.dirname, 'src/sandbox'),
  base: './',
  plugins: [portableDraco, collect, write],
  worker: { format: 'es', plugins: () => [portableDraco, collect], rolldownOptions },
  build: {
    outDir: join(import.meta.dirname, 'dist/sandbox'),
    emptyOutDir: true,
    target: 'es2023',
    chunkSizeWarningLimit: 1500,
    reportCompressedSize: false,
    rolldownOptions,
  },
});
