import { closest, distance } from 'fastest-levenshtein';

/** A fault in what the user gave us. Its message names the cause and the place, and is shown with no stack trace. */
export class InputError extends Error {
  override name = 'InputError';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

const MOST_LISTED = 80;

/** A guess that is nothing like what was written misleads, so then the choices are given instead. */
function hintFor(name: string, known: readonly string[]): string {
  if (known.length === 0) return 'There are none.';
  const written = name.toLowerCase();
  const folded = known.map((choice) => choice.toLowerCase());
  const nearest = closest(written, folded);
  if (distance(written, nearest) <= Math.max(2, written.length / 3)) {
    return `Did you mean "${known[folded.indexOf(nearest)]}"?`;
  }
  if (known.length > MOST_LISTED) return `None of the ${known.length} known ones is like it.`;
  return `The choices are: ${known.join(', ')}.`;
}

export function unknownName(kind: string, name: string, known: readonly string[]): string {
  return `unknown ${kind} "${name}". ${hintFor(name, [...new Set(known)])}`;
}

export function assertWhole(name: string, value: number, least: number, most: number): void {
  if (Number.isInteger(value) && value >= least && value <= most) return;
  throw new InputError(`${name} must be a whole number from ${least} to ${most}, not ${value}.`);
}

/**
 * Refuses options that would be silently ignored: a bare value, or a slip of a known key. Other keys pass, so that one
 * object can serve several calls.
 */
export function checkOptions(call: string, options: object, known: readonly string[]): void {
  if (typeof options !== 'object' || options === null || Array.isArray(options))
    throw new InputError(`${call}: the options go in an object, such as { ${known[0]}: ... }.`);
  const isSlipOf = (key: string, name: string): boolean => distance(key.toLowerCase(), name.toLowerCase()) <= 1;
  const slip = Object.keys(options).find((key) => !known.includes(key) && known.some((name) => isSlipOf(key, name)));
  if (slip !== undefined) throw new InputError(`${call}: ${unknownName('option', slip, known)}`);
}
