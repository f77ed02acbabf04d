import { pathToFileURL } from 'node:url';
import { InputError } from '../core/errors.ts';
import type { Plugin } from '../roles/extensions.ts';
import { readInput } from './input.ts';
import { causeOf } from './messages.ts';

/** Plain JavaScript has no compiler to check these. The names inside a plugin are checked with the scene. */
function faultOf(plugin: Plugin | undefined): string | undefined {
  if (typeof plugin !== 'object' || typeof plugin?.name !== 'string') {
    return 'its default export must be an object with a "name"';
  }
  for (const kind of ['conditions', 'tasks'] as const) {
    const wrong = Object.entries(plugin[kind] ?? {}).find(([, value]) => typeof value !== 'function');
    if (wrong) return `${kind}.${wrong[0]} must be a function`;
  }
  const wrong = Object.entries(plugin.schedules ?? {}).find(([, schedule]) => !Array.isArray(schedule?.tasks));
  return wrong && `schedules.${wrong[0]}.tasks must be a list`;
}

async function loadPlugin(file: string): Promise<Plugin> {
  // For its plain message when there is no such file.
  await readInput(file);
  const { default: plugin } = await import(pathToFileURL(file).href).catch((error) => {
    throw new InputError(`Cannot load the plugin ${file}: ${causeOf(error)}`);
  });
  const fault = faultOf(plugin);
  if (fault) throw new InputError(`${file} is no plugin: ${fault}.`);
  return plugin;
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
