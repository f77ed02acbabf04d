import type { Path } from '../core/data-path.ts';
import { unknownName } from '../core/errors.ts';
import { matchName } from '../core/names.ts';
import { SceneFault } from './fault.ts';

export function requireName(kind: string, name: string, known: readonly string[], path: Path): string {
  const match = matchName(name, known);
  if (match === undefined) throw new SceneFault(path, unknownName(kind, name, known));
  return match;
}

/** Refuses the second of two things with one id. */
export function requireUnique(things: readonly { id: string; path: Path }[]): void {
  const first = new Map<string, Path>();
  for (const { id, path } of things) {
    const earlier = first.get(id.normalize());
    if (earlier) throw new SceneFault(path, `duplicate id "${id}": ${earlier.join('.')} has it too.`);
    first.set(id.normalize(), path);
  }
}
