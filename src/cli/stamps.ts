import { createHash } from 'node:crypto';
import { VERSION } from '../core/version.ts';
import type { Plugin } from '../roles/extensions.ts';
import { readInput } from './input.ts';

export interface PluginStamp {
  name: string;
  /** Of its file, so that neither a worker nor a resumed batch can quietly run another edition of it. */
  hash: string;
}

export function digest(data: string | Uint8Array): string {
  return createHash('sha256').update(data).digest('hex');
}

export function stampPlugins(plugins: Plugin[], files: readonly string[] = []): Promise<PluginStamp[]> {
  return Promise.all(plugins.map(async ({ name }, i) => ({ name, hash: digest(await readInput(files[i])) })));
}

/** Names all the code that plays a run. */
export function versionWith(stamps: PluginStamp[]): string {
  return stamps.length === 0 ? VERSION : `${VERSION}+plugins.${digest(JSON.stringify(stamps)).slice(0, 12)}`;
}
