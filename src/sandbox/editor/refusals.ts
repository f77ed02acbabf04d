import type { Path } from '../../core/data-path.ts';
import { InputError } from '../../core/errors.ts';
import { SceneFault } from '../../scene/fault.ts';
import type { Problem, Scene } from '../../scene/index.ts';
import { listItems, startsWith, wordsOf } from './items.ts';

interface Named {
  path: Path;
  name: string;
}

function namedIn(scene: Scene): Named[] {
  const scripts = scene.scripts.map(({ id }, i) => ({ path: ['scripts', i], name: `script ${id}` }));
  return [...listItems(scene), ...scripts].sort((a, b) => b.path.length - a.path.length);
}

/** The path that an entry had before earlier entries of its list were removed. */
function pathBefore(path: Path, removed: readonly Path[]): Path {
  return removed.reduceRight((later, gone) => {
    const last = gone.length - 1;
    const shifts =
      typeof gone[last] === 'number' && startsWith(later, gone.slice(0, -1)) && Number(later[last]) >= gone[last];
    return shifts ? later.with(last, (later[last] as number) + 1) : later;
  }, path);
}

/** The same refusal, naming the object as the editor lists it, and not a line of a text that the user never saw. */
export function inEditorsWords(error: unknown, before: Scene, removed: readonly Path[]): unknown {
  if (!(error instanceof InputError && error.cause instanceof SceneFault)) return error;
  const named = namedIn(before);
  const path = pathBefore(error.cause.path, removed);
  const owner = named.find((each) => startsWith(path, each.path)) as Named;
  const rest = path.slice(owner.path.length).filter((step) => step !== 'level' && step !== 'traits');
  // A list that is no field of an object holds objects, so an entry that has no name yet is being added.
  const isNew = typeof rest[1] === 'number' && (owner.path.length === 0 || rest[0] === 'agents');
  const steps = isNew ? rest.slice(2) : rest;
  const subject = isNew ? `the new ${String(rest[0]).replace(/s$/, '')}` : owner.name;
  const field = steps.map((step) => (typeof step === 'number' ? step + 1 : wordsOf(step))).join(' ');
  const reason = named
    .filter((each) => typeof each.path.at(-1) === 'number')
    .reduce((text, each) => text.replace(`${each.path.join('.')} `, () => `${each.name} `), error.cause.message);
  return new InputError(`Not changed: ${subject}${field && `, ${field}`}: ${reason}`, { cause: error });
}

/** A problem names its object and place itself, so the file, line and path before that are left off. */
export function withoutLine({ file }: Scene, { message }: Problem): string {
  if (!message.startsWith(`${file}:`)) return message;
  return message.slice(message.indexOf(': ', message.indexOf(': ', file.length) + 2) + 2);
}
