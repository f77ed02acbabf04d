import { ACTIONS } from '../behaviour/actions.ts';
import { SCHEDULES } from '../behaviour/schedules/index.ts';
import { STATES } from '../behaviour/states.ts';
import { TASKS, type TaskWord } from '../behaviour/tasks/index.ts';
import type { World } from '../components/world.ts';
import type { Weapon } from '../core/definitions.ts';
import { unknownName } from '../core/errors.ts';
import { matchName } from '../core/names.ts';
import type { Action, Schedule, State } from '../hfsm/index.ts';
import { ExtensionError, type Path } from './extensions.ts';
import { ROLES } from './index.ts';
import type { Role } from './role.ts';
import { WEAPONS } from './weapons.ts';

/** Where something was written: in the scene, unless a plugin is named. */
export interface Source {
  plugin?: string;
  path: Path;
}

/** Everything that can be named, shipped or added. */
export interface Vocabulary {
  weapons: Map<string, Weapon>;
  schedules: Map<string, Schedule<World>>;
  states: Map<string, State>;
  roles: Map<string, Role>;
  tasks: Map<string, TaskWord>;
  actions: Map<string, Action<World>>;
  /** Only those that plugins add. */
  conditions: Map<string, (world: World, agent: number) => boolean>;
  numbers: Map<string, number>;
  /** For each rule, schedule, state and role that is not as shipped. */
  sources: Map<object, Source>;
}

export function shippedVocabulary(): Vocabulary {
  return {
    weapons: new Map(Object.entries(WEAPONS)),
    schedules: new Map(Object.entries(SCHEDULES)),
    states: new Map(Object.entries(STATES)),
    roles: new Map(Object.entries(ROLES)),
    tasks: new Map(Object.entries(TASKS)),
    actions: new Map(Object.entries(ACTIONS)),
    conditions: new Map(),
    numbers: new Map(),
    sources: new Map(),
  };
}

/** The known spelling of `name`. */
export function spell(kind: string, name: string, known: readonly string[], path: Path): string {
  const found = matchName(name, known);
  if (found === undefined) throw new ExtensionError(path, unknownName(kind, name, known));
  return found;
}

/** The entries of a section, each under its known spelling if it has one. */
export function respelt<Value>(
  record: Readonly<Record<string, Value>> | undefined,
  known: Iterable<string>,
  path: Path,
): Map<string, Value> {
  const names = [...known];
  const entries = new Map<string, Value>();
  for (const [written, value] of Object.entries(record ?? {})) {
    const found = matchName(written, names);
    if (found === undefined) names.push(written);
    else if (entries.has(found)) throw new ExtensionError([...path, written], `duplicate key "${found}".`);
    entries.set(found ?? written, value);
  }
  return entries;
}

export function toRecord<Value>(entries: Iterable<[string, Value]>): Record<string, Value> {
  // With no prototype, a name such as `constructor` is only a name.
  return Object.setPrototypeOf(Object.fromEntries(entries), null);
}
