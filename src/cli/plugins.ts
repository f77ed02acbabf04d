import type { Plugin } from '../api/plugin.ts';
import { InputError } from '../core/errors.ts';
import { checkPlugins } from '../scene/check-plugins.ts';
import { readInput } from './input.ts';
import { causeOf } from './messages.ts';
import { noteInput } from './own-files.ts';
import type { Bundle } from './plugins/bundle.ts';

const bundles = new WeakMap<Plugin, Bundle>();

function cannotLoad(file: string, error: unknown): never {
  throw new InputError(`Cannot load the plugin ${file}: ${causeOf(error)}`, { cause: error });
}

async function bundleFile(file: string): Promise<Bundle> {
  // For its plain message when there is no such file.
  await readInput(file);
  // The bundler is a process of its own, which a command with no plugin never starts.
  const { bundleForNode } = await import('./plugins/bundle.ts');
  const bundle = await bundleForNode(file).catch((error) => cannotLoad(file, error));
  for (const source of bundle.sources) noteInput(source);
  return bundle;
}

export async function importBundles(all: readonly Bundle[]): Promise<Plugin[]> {
  const plugins: Plugin[] = [];
  for (const bundle of all) {
    const { file, code } = bundle;
    const url = `data:text/javascript;base64,${Buffer.from(code).toString('base64')}`;
    const { default: plugin } = await import(url).catch((error) => cannotLoad(file, error));
    if (plugin === undefined) throw new InputError(`${file} is no plugin: it has no default export.`);
    plugins.push(plugin);
    try {
      checkPlugins(plugins);
    } catch (error) {
      throw new InputError(`${file}: ${causeOf(error)}`);
    }
    bundles.set(plugin, bundle);
  }
  return plugins;
}

export async function loadPlugins(files: readonly string[] = []): Promise<Plugin[]> {
  return importBundles(await Promise.all(files.map(bundleFile)));
}

/** The code that a plugin of `loadPlugins` was made from, whatever has become of its files since. */
export function bundleOf(plugin: Plugin): Bundle {
  return bundles.get(plugin) as Bundle;
}

export function pluginArguments(files: readonly string[] = []): string[] {
  return files.flatMap((file) => ['--plugin', file]);
}
