import type { Plugin } from '../api/plugin.ts';
import { InputError } from '../core/errors.ts';
import { isRecord, mapValues } from '../core/records.ts';
import { perPlugins } from '../plugins/per-plugins.ts';
import { vocabularyOf } from '../plugins/read-extensions.ts';
import { SceneFault } from './fault.ts';
import { locatingFaults } from './locate.ts';
import { createPluginSchema } from './schema/plugin.ts';
import { validate, validateSetup } from './validate.ts';

const SHORTHANDS = { conditions: 'test', tasks: 'make', actions: 'run' } as const;

/** Where a bare function stands for an object, the object. */
function spelledOut(plugin: Plugin): object {
  const sections = Object.entries(SHORTHANDS).flatMap(([key, field]) => {
    const section = plugin[key as keyof typeof SHORTHANDS];
    if (!isRecord(section)) return [];
    const entries = mapValues<unknown, unknown>(section, (entry, name) => {
      if (typeof entry === 'function') return { [field]: entry };
      if (!isRecord(entry)) throw new SceneFault([key, name], 'expected a function.');
      return entry;
    });
    return [[key, entries]];
  });
  return { ...plugin, ...Object.fromEntries(sections) };
}

function checkData({ weapons, schedules, states, roles }: Plugin, plugins: readonly Plugin[]): void {
  for (const [name, role] of validateSetup({ teams: {}, weapons, schedules, states, roles }, plugins).roles) {
    if (role.tree) throw new SceneFault(['roles', name, 'tree'], 'in a plugin, use "extends".');
    if (isRecord(role.weapon)) throw new SceneFault(['roles', name, 'weapon'], 'in a plugin, name one of "weapons".');
  }
}

const blamed = (plugin: Plugin, work: () => unknown): unknown =>
  locatingFaults({ file: `plugin ${plugin.name}`, text: null }, work);

const checkAll = perPlugins((plugins) => {
  for (const [i, plugin] of plugins.entries()) {
    blamed(plugin, () => {
      validate(createPluginSchema(), spelledOut(plugin));
      checkData(plugin, plugins.slice(0, i + 1));
    });
  }
  return vocabularyOf(plugins);
});

/** Plain JavaScript has no compiler to check a plugin, so it is held to a schema, and all that it names must exist. */
export function checkPlugins(plugins: readonly Plugin[]): void {
  const names = new Set<string>();
  for (const plugin of plugins) {
    if (typeof plugin !== 'object' || typeof plugin?.name !== 'string' || !plugin.name) {
      throw new InputError('a plugin must be an object with a "name".');
    }
    if (names.has(plugin.name)) throw new InputError(`another plugin is named "${plugin.name}" too.`);
    names.add(plugin.name);
  }
  checkAll(plugins);
}
