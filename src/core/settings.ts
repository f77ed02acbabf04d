import type { ParameterValue } from './commands.ts';
import type { Heading, Point } from './vec3.ts';

/** A value that a scene can give: a parameter, a field of a thing, or a field of a command. */
export interface Setting {
  /** One sentence, for `params`, the editor and the manual. */
  about: string;
  default?: ParameterValue | Point | Heading;
  /** That of the default, unless given. */
  type?: (typeof SETTING_TYPES)[number];
  unit?: string;
  range?: readonly [min: number, max: number];
  whole?: boolean;
  choices?: readonly string[];
  /** With no default: it may be left out. */
  optional?: boolean;
  /** A `set` command cannot change it in mid-run. */
  fixed?: boolean;
}
export type Settings = Readonly<Record<string, Setting>>;

export const SETTING_TYPES = ['number', 'flag', 'text', 'point', 'heading'] as const;

export function settingType({ type, default: value }: Setting): (typeof SETTING_TYPES)[number] {
  if (type) return type;
  if (Array.isArray(value)) return value.length === 3 ? 'point' : 'heading';
  return typeof value === 'boolean' ? 'flag' : typeof value === 'string' ? 'text' : 'number';
}

type Widened<Value> = Value extends number
  ? number
  : Value extends boolean
    ? boolean
    : Value extends string
      ? string
      : Value;
export type ValuesOf<Given> = {
  readonly [Name in keyof Given]: Given[Name] extends { default: infer Value } ? Widened<Value> : unknown;
};

export interface Amount<Unit extends string = string> extends Setting {
  default: number;
  unit: Unit;
  range: readonly [min: number, max: number];
}

/** Numbers of the game's rules, by group and name. */
export type TuningGroups = Readonly<Record<string, Readonly<Record<string, Amount>>>>;
export type TuningOf<Groups> = { readonly [Group in keyof Groups]: { readonly [Name in keyof Groups[Group]]: number } };
/** Only the times. */
export type TicksOf<Groups> = {
  readonly [Group in keyof Groups]: {
    readonly [Name in keyof Groups[Group] as Groups[Group][Name] extends Amount<'s'> ? Name : never]: number;
  };
};

export function amount<Unit extends string>(
  value: number,
  unit: Unit,
  min: number,
  max: number,
  about: string,
): Amount<Unit> {
  return { default: value, unit, range: [min, max], about };
}

export const seconds = (value: number, about: string, min = 0): Amount<'s'> =>
  amount(value, 's', min, Math.max(60, 10 * value), about);
export const metres = (value: number, about: string, min = 0): Amount<'m'> =>
  amount(value, 'm', min, Math.max(50, 10 * value), about);
/** Metres that may be behind as well as ahead. */
export const offset = (value: number, about: string): Amount<'m'> => amount(value, 'm', -50, 50, about);
export const share = (value: number, about: string, min = 0): Amount<''> => amount(value, '', min, 1, about);
export const factor = (value: number, about: string, min = 0): Amount<'times'> =>
  amount(value, 'times', min, 10, about);
/** What something adds to a score. */
export const weight = (value: number, about: string): Amount<'points'> =>
  amount(value, 'points', 0, Math.max(20, 10 * value), about);
export const count = <Unit extends string>(
  value: number,
  unit: Unit,
  min: number,
  max: number,
  about: string,
): Amount<Unit> => ({
  ...amount(value, unit, min, max, about),
  whole: true,
});
