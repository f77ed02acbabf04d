import { join } from 'node:path';
import { Piscina } from 'piscina';
import type { Plugin } from '../api/plugin.ts';
import { type Bake, createDispatcher } from '../lab/dispatcher.ts';
import type { Runner } from '../lab/runner.ts';
import { bakeCached } from './bake-cache.ts';
import { bundleOf } from './plugins.ts';

/** Runs jobs on worker threads. Each loads the plugins from their bundles, since functions cannot be posted. */
export function createPool(size: number, plugins: Plugin[], bake: Bake = bakeCached): Runner {
  const threads = new Piscina({
    // The build puts every chunk and entry in one folder.
    filename: join(import.meta.dirname, 'pool-entry.cjs'),
    workerData: plugins.map(bundleOf),
    minThreads: size,
    maxThreads: size,
    recordTiming: false,
  });
  return createDispatcher({
    size,
    plugins,
    bake,
    send: (request) => threads.run(request),
    // Piscina reports a reply that was already on its way as an error.
    close: () => threads.on('error', () => {}).destroy(),
  });
}
