import type { Plugin } from '../api/plugin.ts';
import { InputError } from '../core/errors.ts';
import { SHARED_GLOBAL } from '../core/shared-modules.ts';

async function importPlugin(url: string, index: number): Promise<Plugin> {
  const module = await import(/* @vite-ignore */ url).catch(({ message }: Error) => {
    throw new InputError(`Cannot load plugin ${index + 1}: ${message}`);
  });
  return module.default;
}

/** The page and each of its workers load them for themselves, since code cannot be posted. */
export async function importPlugins(urls: readonly string[]): Promise<Plugin[]> {
  if (urls.length > 0) Object.assign(globalThis, { [SHARED_GLOBAL]: (await import('./shared-modules.ts')).MODULES });
  return Promise.all(urls.map(importPlugin));
}
