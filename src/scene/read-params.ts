import type { Overrides } from '../core/commands.ts';
import { InputError } from '../core/errors.ts';
import { isRecord } from '../core/records.ts';
import { parseText, textOf } from './read-text.ts';

/** A file of parameters, as `tune` saves them. */
export function parseParams(bytes: Uint8Array, file: string): Overrides {
  const params = parseText(textOf(bytes, file), file);
  if (isRecord(params)) return params as Overrides;
  throw new InputError(`${file}: parameters are an object such as { "roles.medic.agility": 0.7 }.`);
}
