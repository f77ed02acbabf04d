import type { Plugin } from '../api/plugin.ts';
import { VERSION } from '../core/version.ts';
import { digest } from './digest.ts';
import { bundleOf } from './plugins.ts';

export interface PluginStamp {
  name: string;
  /** Of its bundle, so that neither a worker nor a resumed batch can quietly run another edition of it. */
  hash: string;
}

export function stampPlugins(plugins: Plugin[]): PluginStamp[] {
  return plugins.map((plugin) => ({ name: plugin.name, hash: bundleOf(plugin).hash }));
}

/** Names all the code that plays a run. */
export function versionWith(stamps: PluginStamp[]): string {
  return stamps.length === 0 ? VERSION : `${VERSION}+plugins.${digest(JSON.stringify(stamps)).slice(0, 12)}`;
}
