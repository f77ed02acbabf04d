import type { Brain } from '../api/brain.ts';
import type { CommandKind, EventKind, Plugin, ThingKind } from '../api/plugin.ts';
import type { ActionWord } from '../behaviour/actions.ts';
import type { TaskWord } from '../behaviour/tasks/index.ts';
import type {
  Condition,
  Goal,
  Hooks,
  Place,
  SquadCondition,
  System,
  TriggerKind,
  Use,
} from '../components/contracts.ts';
import type { Component } from '../components/definition.ts';
import type { World } from '../components/world.ts';
import type { Path } from '../core/data-path.ts';
import type { Kit, Station, Traits, Weapon } from '../core/definitions.ts';
import { unknownName } from '../core/errors.ts';
import { matchName } from '../core/names.ts';
import type { Amount, Setting, Settings, TuningGroups } from '../core/settings.ts';
import type { Fields } from '../ecs/component.ts';
import type { Rule, Schedule, State } from '../hfsm/index.ts';
import type { PartData, Tactic } from '../squad/tactic.ts';
import { ExtensionError } from './fault.ts';

/** Where something was written: in the scene, unless a plugin is named. */
export interface Source {
  plugin?: string;
  path: Path;
}

export interface Role extends Kit, Traits {
  about: string;
  weapon: string;
  station: Station;
  ownTree?: boolean;
  /** For each state, the rules that come before the shared tree's. */
  rules: Readonly<Record<string, readonly Rule[]>>;
}

export interface KnownKind extends ThingKind {
  noun: string;
  list: string;
}

/** What plugins define as code. A scene can name these, and cannot add to them. */
export interface Declarations {
  components: Map<string, Component>;
  resources: Map<string, Fields>;
  systems: Map<string, System>;
  hooks: Partial<Hooks>[];
  /** By plugin. */
  params: Map<string, Settings>;
  tuning: Map<string, TuningGroups[string]>;
  stats: Map<string, Amount>;
  teamFields: Map<string, Setting>;
  things: Map<string, KnownKind>;
  agentUses: Map<string, Use>;
  events: Map<string, EventKind>;
  commands: Map<string, CommandKind>;
  triggers: Map<string, TriggerKind>;
  conditions: Map<string, Condition>;
  squadConditions: Map<string, SquadCondition>;
  tasks: Map<string, TaskWord>;
  places: Map<string, Place>;
  actions: Map<string, ActionWord>;
  goals: Map<string, Goal>;
  brains: Map<string, Brain>;
  numbers: Map<string, number>;
  blackboard: Map<string, number>;
  /** Every plugin, shipped ones first, with users' functions wrapped so that what they throw names them. */
  plugins: Plugin[];
  /** The new name of each shipped definition that has made way for a user's, by `KIND NAME`. */
  aside: Map<string, string>;
}

/** Everything that can be named, shipped or added. */
export interface Vocabulary extends Declarations {
  weapons: Map<string, Weapon>;
  schedules: Map<string, Schedule<World>>;
  states: Map<string, State>;
  roles: Map<string, Role>;
  tactics: Map<string, Tactic>;
  parts: Map<string, PartData>;
  /** For each rule, schedule, state, tactic and role that is not as shipped. */
  sources: Map<object, Source>;
}

/** A copy that can be added to. */
export function copied<Tables extends Declarations>(tables: Tables): Tables {
  const copies = Object.entries(tables).map(([key, table]) => [
    key,
    table instanceof Map ? new Map(table) : [...table],
  ]);
  return Object.fromEntries(copies);
}

/** The known spelling of `name`. */
export function spell(kind: string, name: string, known: readonly string[], path: Path): string {
  const found = matchName(name, known);
  if (found === undefined) throw new ExtensionError(path, unknownName(kind, name, known));
  return found;
}

/** Adds a definition whose name must be new, in any letter case. */
export function addNew<Value>(table: Map<string, Value>, name: string, value: Value, path: Path): void {
  const taken = matchName(name, [...table.keys()]);
  if (taken !== undefined) throw new ExtensionError(path, `"${taken}" exists already.`);
  table.set(name, value);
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
