import type { Plugin } from '../../api/plugin.ts';
import { causeOf } from '../messages.ts';
import { bundleOf } from '../plugins.ts';
import type { PluginStamp } from '../stamps.ts';
import { BundleError, bundleForBrowser, bundleForNode } from './bundle.ts';

/** A plugin as the sandbox gets it. The page and its workers share one bundle, until the page is loaded again. */
export class ServedPlugin {
  code = '';
  readonly stamp: PluginStamp;
  readonly #file: string;
  readonly #watch: (file: string) => void;

  constructor(plugin: Plugin, watch: (file: string) => void) {
    const { file, hash, sources } = bundleOf(plugin);
    this.stamp = { name: plugin.name, hash };
    this.#file = file;
    this.#watch = watch;
    for (const source of sources) watch(source);
  }

  async rebuild(): Promise<void> {
    try {
      const { hash, sources } = await bundleForNode(this.#file);
      for (const source of sources) this.#watch(source);
      this.stamp.hash = hash;
      this.code = (await bundleForBrowser(this.#file)).code;
    } catch (error) {
      if (error instanceof BundleError) for (const source of error.sources) this.#watch(source);
      // The page shows the fault, and reloads once it is mended.
      this.code = `throw new Error(${JSON.stringify(causeOf(error))});`;
    }
  }
}
