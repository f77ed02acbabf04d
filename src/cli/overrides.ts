import type { Overrides, ParameterValue } from '../core/commands.ts';
import { InputError } from '../core/errors.ts';
import { parseParams } from '../scene/read-params.ts';
import { readInput } from './input.ts';
import type { SceneOptions } from './options.ts';

type Setting = [path: string, value: ParameterValue];

/** Reads `PATH=VALUE` arguments. */
export function parseSettings(option: string, settings: string[] = []): Setting[] {
  return settings.map((setting) => {
    const at = setting.lastIndexOf('=');
    if (at < 1) throw new InputError(`${option} "${setting}" is not of the form PATH=VALUE.`);
    return [setting.slice(0, at).trim(), setting.slice(at + 1).trim()];
  });
}

export async function readParams(file: string): Promise<Overrides> {
  return parseParams(await readInput(file, 'parameters'), file);
}

/** Each `--params` in turn, and then each `--set`. The last word on a parameter wins, however its path is spelt. */
export async function readOverrides({ params = [], set }: SceneOptions): Promise<Overrides> {
  const files = await Promise.all(params.map(readParams));
  const overrides = new Map<string, ParameterValue>();
  for (const [path, value] of [...files.flatMap((file) => Object.entries(file)), ...parseSettings('--set', set)]) {
    // A repeated path moves to the end, past any other spelling of it.
    overrides.delete(path);
    overrides.set(path, value);
  }
  return Object.fromEntries(overrides);
}
