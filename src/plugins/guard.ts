import type { Plugin } from '../api/plugin.ts';
import type { TaskWord } from '../behaviour/tasks/index.ts';
import type { TaskSteps } from '../behaviour/tasks/task.ts';
import type { World } from '../components/world.ts';
import { InputError, messageOf } from '../core/errors.ts';
import { isRecord, mapValues } from '../core/records.ts';
import type { TaskStatus } from '../hfsm/index.ts';

type Call = (...values: unknown[]) => unknown;

const SINGULAR: Record<string, string> = { agentUses: 'use', squadConditions: 'condition' };
/** Data, or functions that run while a scene loads. */
const UNGUARDED = new Set(['weapons', 'schedules', 'states', 'roles', 'tasks', 'prepare']);

function momentOf([first, subject]: unknown[]): string {
  const world = first as Partial<World> | undefined;
  if (!world?.run) return '';
  const id = typeof subject === 'number' && (world.roster?.[subject]?.id ?? world.things?.[subject]?.id);
  return `,${id ? ` for ${id}` : ''} at tick ${world.run.tick[0]}`;
}

/** Wraps a plugin's function, so that whatever it throws says whose it is and when. */
function guarded(owner: string, call: Call, holder: unknown, read = (value: unknown): unknown => value): Call {
  return (...values) => {
    try {
      const value = call.apply(holder, values);
      if (value instanceof Promise) throw new Error('it cannot be async');
      return read(value);
    } catch (cause) {
      // This is how a command is refused. In a page, a plugin has its own copy of the class.
      if ((cause as Error)?.name === 'InputError' && owner.includes(': command '))
        throw new InputError(messageOf(cause));
      throw new Error(`${owner}${momentOf(values)}: ${messageOf(cause)}`, { cause });
    }
  };
}

function toStatus(value: unknown): TaskStatus {
  if (typeof value === 'string' && value) return value;
  throw new Error(`it returned ${String(value)}, not "running", "done" or a reason for failing`);
}

function guardSteps(owner: string, made: TaskSteps | undefined): TaskSteps {
  const { start, run, stop } = (made ?? {}) as Record<string, Call | undefined>;
  if (!(start ?? run) || [start, run, stop].some((part) => part !== undefined && typeof part !== 'function')) {
    throw new Error(`${owner} must return an object with the function "start" or "run", and perhaps "stop".`);
  }
  return {
    start: start && guarded(owner, start, made, toStatus),
    run: run && guarded(owner, run, made, toStatus),
    stop: stop && guarded(owner, stop, made),
  } as TaskSteps;
}

function guardWithin(owner: string, value: unknown, holder: unknown, known: Map<unknown, Call>): unknown {
  if (typeof value === 'function') return guarded(owner, value as Call, holder);
  if (!isRecord(value)) return value;
  return mapValues(value, (part, key) => {
    if (key !== 'of' || typeof part !== 'function') return guardWithin(owner, part, value, known);
    // Conditions that share a function must go on sharing one.
    if (!known.has(part)) known.set(part, guarded(owner, part as Call, value));
    return known.get(part);
  });
}

/** A user's plugin with every function that runs in a tick wrapped. Shipped ones go without, for speed. */
export function guardPlugin(plugin: Plugin): Plugin {
  const known = new Map<unknown, Call>();
  const ownerOf = (key: string, name: string): string =>
    `plugin ${plugin.name}: ${SINGULAR[key] ?? key.slice(0, -1)} ${name}`;
  const sections = mapValues(plugin as unknown as Record<string, unknown>, (section, key) => {
    if (typeof section === 'function' && !UNGUARDED.has(key))
      return guarded(`plugin ${plugin.name}: ${key}`, section as Call, plugin);
    if (UNGUARDED.has(key) || !isRecord(section)) return section;
    return mapValues(section, (entry, name) => guardWithin(ownerOf(key, name), entry, section, known));
  });
  const tasks = mapValues(plugin.tasks ?? {}, (given, name): TaskWord => {
    const word = toTaskWord(given);
    return { ...word, make: (argument) => guardSteps(ownerOf('tasks', name), word.make(argument)) };
  });
  return { ...sections, name: plugin.name, tasks };
}

export function toTaskWord(given: NonNullable<Plugin['tasks']>[string]): TaskWord {
  return typeof given === 'function' ? { takes: 'text', make: given } : given;
}
