import { pathToFileURL } from 'node:url';
import { InputError } from '../core/errors.ts';
import type { Plugin } from '../roles/extensions.ts';
import { checkPlugins } from '../scene/check-plugins.ts';
import { readInput } from './input.ts';
import { causeOf } from './messages.ts';

export async function loadPlugins(files: readonly string[] = []): Promise<Plugin[]> {
  const plugins: Plugin[] = [];
  for (const file of files) {
    // For its plain message when there is no such file.
    await readInput(file);
    const { default: plugin } = await import(pathToFileURL(file).href).catch((error) => {
      throw new InputError(`Cannot load the plugin ${file}: ${causeOf(error)}`);
    });
    if (plugin === undefined) throw new InputError(`${file} is no plugin: it has no default export.`);
    plugins.push(plugin);
    try {
      checkPlugins(plugins);
    } catch (error) {
      throw new InputError(`${file}: ${causeOf(error)}`);
    }
  }
  return plugins;
}

export function pluginArguments(files: readonly string[] = []): string[] {
  return files.flatMap((file) => ['--plugin', file]);
}
