import { pathToFileURL } from 'node:url';
import { InputError } from '../core/errors.ts';
import type { Plugin } from '../roles/extensions.ts';
import { readInput } from './input.ts';
import { causeOf } from './messages.ts';

async function loadPlugin(file: string): Promise<Plugin> {
  // For its plain message when there is no such file.
  await readInput(file);
  const { default: plugin } = await import(pathToFileURL(file).href).catch((error) => {
    throw new InputError(`Cannot load the plugin ${file}: ${causeOf(error)}`);
  });
  if (typeof plugin?.name === 'string' && typeof plugin === 'object') return plugin;
  throw new InputError(`${file} is no plugin: its default export must be an object with a "name".`);
}

export async function loadPlugins(files: readonly string[] = []): Promise<Plugin[]> {
  const plugins: Plugin[] = [];
  for (const file of files) {
    const plugin = await loadPlugin(file);
    if (plugins.some(({ name }) => name === plugin.name)) {
      throw new InputError(`${file}: another plugin is named "${plugin.name}" too.`);
    }
    plugins.push(plugin);
  }
  return plugins;
}
