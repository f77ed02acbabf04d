import { InputError, unknownName } from '../core/errors.ts';
import type { Plugin } from '../roles/extensions.ts';
import { SceneFault } from './fault.ts';
import { locatingFaults } from './locate.ts';
import { isRecord } from './schema/fields.ts';
import { validateSetup } from './validate.ts';

const CODE = ['conditions', 'tasks', 'actions'] as const;
const KEYS = ['name', 'numbers', ...CODE, 'weapons', 'schedules', 'states', 'roles'];

function checkShape(plugin: Plugin): void {
  const stray = Object.keys(plugin).find((key) => !KEYS.includes(key));
  if (stray !== undefined) throw new SceneFault([stray], unknownName('key', stray, KEYS));
  const { numbers = [], weapons, schedules, states, roles } = plugin;
  if (!Array.isArray(numbers) || numbers.some((name) => typeof name !== 'string')) {
    throw new SceneFault(['numbers'], 'expected a list of names.');
  }
  for (const kind of CODE) {
    const functions = plugin[kind] ?? {};
    if (!isRecord(functions)) throw new SceneFault([kind], 'expected an object of functions.');
    for (const [name, value] of Object.entries(functions)) {
      if (!/^[^\s(!]+$/.test(name)) throw new SceneFault([kind, name], 'a name cannot hold a space, "(" or "!".');
      if (typeof value !== 'function') throw new SceneFault([kind, name], 'expected a function.');
    }
  }
  for (const [name, role] of validateSetup({ teams: {}, weapons, schedules, states, roles }).roles) {
    if (role.tree) throw new SceneFault(['roles', name, 'tree'], 'in a plugin, use "extends".');
    if (isRecord(role.weapon)) throw new SceneFault(['roles', name, 'weapon'], 'in a plugin, name one of "weapons".');
  }
}

/** Plain JavaScript has no compiler to check a plugin, so its data is held to the rules of a scene. */
export function checkPlugins(plugins: readonly Plugin[]): void {
  const names = new Set<string>();
  for (const plugin of plugins) {
    if (typeof plugin !== 'object' || typeof plugin?.name !== 'string' || !plugin.name) {
      throw new InputError('a plugin must be an object with a "name".');
    }
    if (names.has(plugin.name)) throw new InputError(`another plugin is named "${plugin.name}" too.`);
    names.add(plugin.name);
    locatingFaults({ file: `plugin ${plugin.name}`, text: null }, () => checkShape(plugin));
  }
}
