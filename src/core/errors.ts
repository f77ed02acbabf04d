import { closest } from 'fastest-levenshtein';

/** A fault in what the user gave us. Its message names the cause and the place, and is shown with no stack trace. */
export class InputError extends Error {
  override name = 'InputError';
}

export function unknownName(kind: string, name: string, known: readonly string[]): string {
  const hint = known.length > 0 ? `Did you mean "${closest(name, known)}"?` : 'There are none.';
  return `unknown ${kind} "${name}". ${hint}`;
}
