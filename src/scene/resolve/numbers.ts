import type { ParameterValue } from '../../core/commands.ts';
import { mapValues } from '../../core/records.ts';
import type { Settings } from '../../core/settings.ts';
import type { SettingValues } from '../schema/settings.ts';

const defaults = new WeakMap<Settings, Record<string, ParameterValue>>();

function defaultsOf(settings: Settings): Record<string, ParameterValue> {
  const values = defaults.get(settings) ?? mapValues(settings, (setting) => setting.default as ParameterValue);
  defaults.set(settings, values);
  return values;
}

/** Every value of every group: as the scene gives it, or else its default. */
export function resolveGroups(
  groups: ReadonlyMap<string, Settings>,
  given: SettingValues = {},
): Record<string, Record<string, ParameterValue>> {
  const valuesOf = (name: string, settings: Settings): Record<string, ParameterValue> =>
    Object.hasOwn(given, name) ? { ...defaultsOf(settings), ...given[name] } : defaultsOf(settings);
  return Object.fromEntries([...groups].map(([name, settings]) => [name, valuesOf(name, settings)]));
}
