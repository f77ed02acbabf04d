import * as z from 'zod/mini';
import type { ParameterValue } from '../../core/commands.ts';
import { type Setting, type Settings, settingType } from '../../core/settings.ts';
import { about, amount, defaulted, optional, point, type Schema, sentence, spot, whole } from './fields.ts';

function valueSchema(setting: Setting): Schema {
  const { range, unit = '', choices } = setting;
  switch (settingType(setting)) {
    case 'flag':
      return z.boolean();
    case 'text':
      return choices ? z.enum(choices) : sentence;
    case 'point':
      return point;
    case 'heading':
      return spot;
    default: {
      const [min, max] = range ?? [-WIDEST, WIDEST];
      return (setting.whole ? whole : amount)(min, max, unit);
    }
  }
}

const WIDEST = 1e12;

/** The fields of an object. With `filling`, one that is left out gets its default. */
export function settingFields(
  settings: Iterable<readonly [string, Setting]>,
  filling: boolean,
): Record<string, Schema> {
  const fieldOf = (setting: Setting): Schema => {
    const schema = valueSchema(setting);
    if (setting.default === undefined && !setting.optional) return about(setting.about, schema);
    return filling && setting.default !== undefined
      ? defaulted(schema, setting.default, setting.about)
      : optional(schema, setting.about);
  };
  return Object.fromEntries([...settings].map(([key, setting]) => [key, fieldOf(setting)]));
}

/** Groups of settings. Each is made only when a scene gives it: there are hundreds, and most scenes give none. */
export function settingGroups(groups: ReadonlyMap<string, Settings>): z.ZodMiniType<SettingValues, SettingValues> {
  const groupOf = (settings: Settings): Schema =>
    z.optional(z.lazy(() => z.strictObject(settingFields(Object.entries(settings), false))));
  return z.lazy(() =>
    z.strictObject(Object.fromEntries([...groups].map(([key, settings]) => [key, groupOf(settings)]))),
  ) as never;
}

export type SettingValues = Record<string, Record<string, ParameterValue> | undefined>;
