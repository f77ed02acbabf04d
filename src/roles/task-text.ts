import { TASKS } from '../behaviour/tasks/index.ts';
import { type GameTask, task } from '../behaviour/tasks/task.ts';
import { InputError, unknownName } from '../core/errors.ts';
import type { Plugin } from './extensions.ts';

const LONGEST_WAIT = 3600;

/** Makes the task that `text` names, as in `walkTo(door)`, `wait(1.5)` or `fireBurst`. */
export function readTask(text: string, plugins: readonly Plugin[]): GameTask {
  const [, name, rest = ''] = /^\s*([^\s(]+)\s*(?:\((.*)\))?\s*$/s.exec(text) ?? [];
  if (!name) throw new InputError(`cannot read the task "${text}". Write it as name or name(argument)`);
  const argument = rest.trim();
  const added = new Map(plugins.flatMap((plugin) => Object.entries(plugin.tasks ?? {})));
  const make = added.get(name);
  if (make) return task(argument ? `${name}(${argument})` : name, make(argument));
  if (!Object.hasOwn(TASKS, name))
    throw new InputError(unknownName('task', name, [...Object.keys(TASKS), ...added.keys()]));
  const { takes } = TASKS[name];
  const build = TASKS[name].make as (argument: string | number) => GameTask;
  if (takes === null && argument) throw new InputError(`${name} takes no argument`);
  if (takes === 'seconds') {
    const seconds = Number(argument);
    if (argument && seconds >= 0 && seconds <= LONGEST_WAIT) return build(seconds);
    throw new InputError(`${name} takes from 0 to ${LONGEST_WAIT} seconds, as in ${name}(1.5)`);
  }
  if (Array.isArray(takes) && !takes.includes(argument)) {
    throw new InputError(`${unknownName(`argument of ${name}`, argument, takes)} It takes one of: ${takes.join(', ')}`);
  }
  return build(argument);
}
