import type { TaskWord } from '../behaviour/tasks/index.ts';
import { type GameTask, task } from '../behaviour/tasks/task.ts';
import type { Path } from '../core/data-path.ts';
import { messageOf, unknownName } from '../core/errors.ts';
import { matchName } from '../core/names.ts';
import { ExtensionError } from './fault.ts';
import { type Declarations, spell } from './vocabulary.ts';

const LONGEST_WAIT = 3600;

/** The arguments that a task of a list, or of places, takes: its own, and those that are tasks in their own right. */
export function choicesOf({ tasks, places }: Declarations, name: string): string[] {
  const { takes } = tasks.get(name) as TaskWord;
  const own = takes === 'place' ? [...places.keys()] : Array.isArray(takes) ? takes : [];
  const added = [...tasks.keys()].flatMap((key) => (key.startsWith(`${name}(`) ? key.slice(name.length + 1, -1) : []));
  return [...new Set([...own, ...added])];
}

function readArgument(words: Declarations, name: string, text: string, path: Path): string | number {
  const { takes } = words.tasks.get(name) as TaskWord;
  if (takes === 'text' || (!takes && !text)) return text;
  if (takes === 'seconds') {
    if (text && Number(text) >= 0 && Number(text) <= LONGEST_WAIT) return Number(text);
    throw new ExtensionError(path, `${name} takes from 0 to ${LONGEST_WAIT} seconds, as in ${name}(1.5).`);
  }
  const choices = choicesOf(words, name);
  if (choices.length === 0) throw new ExtensionError(path, `${name} takes no argument.`);
  const choice = matchName(text, choices);
  if (choice !== undefined) return choice;
  const unknown = text ? `${unknownName('argument', text, choices)} ` : '';
  throw new ExtensionError(path, `${unknown}${name} takes one of: ${choices.join(', ')}.`);
}

/** Makes the task that `text` names, as in `walkTo(door)`, `wait(1.5)` or `fireBurst`. */
export function readTask(text: string, words: Declarations, path: Path): GameTask {
  const { tasks, places } = words;
  const [, written, rest = ''] = /^([^\s(]+)\s*(?:\((.*)\))?$/s.exec(text.trim()) ?? [];
  if (!written) throw new ExtensionError(path, `cannot read the task "${text}". Write it as name or name(argument).`);
  const name = tasks.has(written)
    ? written
    : spell(
        'task',
        written,
        [...tasks.keys()].filter((key) => !key.includes('(')),
        path,
      );
  const argument = readArgument(words, name, rest.trim(), path);
  const shown = argument === '' ? name : `${name}(${argument})`;
  const word = tasks.get(shown) ?? (tasks.get(name) as TaskWord);
  try {
    return task(shown, word.make((word.takes === 'place' ? places.get(argument as string) : argument) as never));
  } catch (error) {
    // This is how a plugin's task refuses an argument.
    throw new ExtensionError(path, messageOf(error));
  }
}
