import type { TaskWord } from '../behaviour/tasks/index.ts';
import type { GameTask } from '../behaviour/tasks/task.ts';
import { unknownName } from '../core/errors.ts';
import { matchName } from '../core/names.ts';
import { ExtensionError, type Path } from './extensions.ts';
import { messageOf } from './plugin-code.ts';
import { spell } from './vocabulary.ts';

const LONGEST_WAIT = 3600;

function readArgument(name: string, { takes }: TaskWord, text: string, path: Path): string | number {
  if (takes === 'text' || (takes === null && !text)) return text;
  if (takes === null) throw new ExtensionError(path, `${name} takes no argument.`);
  if (takes === 'seconds') {
    if (text && Number(text) >= 0 && Number(text) <= LONGEST_WAIT) return Number(text);
    throw new ExtensionError(path, `${name} takes from 0 to ${LONGEST_WAIT} seconds, as in ${name}(1.5).`);
  }
  const choice = matchName(text, takes);
  if (choice !== undefined) return choice;
  const unknown = text ? `${unknownName('argument', text, takes)} ` : '';
  throw new ExtensionError(path, `${unknown}${name} takes one of: ${takes.join(', ')}.`);
}

/** Makes the task that `text` names, as in `walkTo(door)`, `wait(1.5)` or `fireBurst`. */
export function readTask(text: string, tasks: ReadonlyMap<string, TaskWord>, path: Path): GameTask {
  const [, written, rest = ''] = /^([^\s(]+)\s*(?:\((.*)\))?$/s.exec(text.trim()) ?? [];
  if (!written) throw new ExtensionError(path, `cannot read the task "${text}". Write it as name or name(argument).`);
  const name = spell('task', written, [...tasks.keys()], path);
  const word = tasks.get(name) as TaskWord;
  const argument = readArgument(name, word, rest.trim(), path);
  try {
    return word.make(argument as never);
  } catch (error) {
    // This is how a plugin's task refuses an argument.
    throw new ExtensionError(path, messageOf(error));
  }
}
