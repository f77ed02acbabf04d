import { CONDITIONS } from '../behaviour/conditions.ts';
import { type GameTask, task } from '../behaviour/tasks/task.ts';
import type { World } from '../components/world.ts';
import { matchName } from '../core/names.ts';
import type { TaskStatus } from '../hfsm/index.ts';
import { idOf } from '../mechanics/report.ts';
import { ExtensionError, type Plugin, type PluginTask } from './extensions.ts';
import type { Vocabulary } from './vocabulary.ts';

type Call<Result> = (world: World, agent: number) => Result;

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Calls a plugin's function, so that whatever it throws says whose it is and when. */
function guarded<Result>(owner: string, call: Call<unknown>, read: (value: unknown) => Result): Call<Result> {
  return (world, agent) => {
    try {
      const value = call(world, agent);
      if (value instanceof Promise) throw new Error('it cannot be async');
      return read(value);
    } catch (cause) {
      const moment = `${idOf(world, agent)} at tick ${world.run.tick[0]}`;
      throw new Error(`${owner}, for ${moment}: ${messageOf(cause)}`, { cause });
    }
  };
}

function toStatus(value: unknown): TaskStatus {
  if (typeof value === 'string' && value) return value;
  throw new Error(`it returned ${String(value)}, not "running", "done" or a reason for failing`);
}

function ignore(): void {}

function adoptTask(owner: string, name: string, made: PluginTask | undefined): GameTask {
  const { start, run, stop } = made ?? {};
  if (!(start ?? run) || [start, run, stop].some((part) => part !== undefined && typeof part !== 'function')) {
    throw new Error(`${owner} must return an object with the function "start" or "run", and perhaps "stop".`);
  }
  return task(name, {
    start: start && guarded(owner, start.bind(made), toStatus),
    run: run && guarded(owner, run.bind(made), toStatus),
    stop: stop && guarded(owner, stop.bind(made), ignore),
  });
}

/** Adds a plugin's numbers, conditions, tasks and actions. None may take a name that is in use. */
export function addCode(words: Vocabulary, plugin: Plugin): void {
  const add = <Value>(kind: 'numbers' | 'conditions' | 'tasks' | 'actions', name: string, value: Value): void => {
    const known = words[kind] as Map<string, unknown>;
    const shipped = kind === 'conditions' ? Object.keys(CONDITIONS) : [];
    const taken = matchName(name, [...shipped, ...known.keys()]);
    if (taken !== undefined) throw new ExtensionError([kind, name], `"${taken}" exists already.`);
    known.set(name, value);
  };
  const owner = (kind: string, name: string): string => `plugin ${plugin.name}: ${kind} ${name}`;
  for (const name of plugin.numbers ?? []) add('numbers', name, words.numbers.size);
  for (const [name, test] of Object.entries(plugin.conditions ?? {})) {
    add('conditions', name, guarded(owner('condition', name), test, Boolean));
  }
  for (const [name, action] of Object.entries(plugin.actions ?? {})) {
    add('actions', name, guarded(owner('action', name), action, ignore));
  }
  for (const [name, make] of Object.entries(plugin.tasks ?? {})) {
    const adopt = (text: string): GameTask =>
      adoptTask(owner('task', name), text ? `${name}(${text})` : name, make(text));
    add('tasks', name, { takes: 'text', make: adopt });
  }
}
