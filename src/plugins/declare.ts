import type { Plugin } from '../api/plugin.ts';
import type { Component } from '../components/definition.ts';
import type { World } from '../components/world.ts';
import { ENGINE_COMMANDS } from '../core/commands.ts';
import type { Path } from '../core/data-path.ts';
import { EVENT_TYPES } from '../core/events.ts';
import { capitalised } from '../core/names.ts';
import { mapValues } from '../core/records.ts';
import { checkReferences } from './check-references.ts';
import { ExtensionError } from './fault.ts';
import { guardPlugin, toTaskWord } from './guard.ts';
import { SHIPPED } from './shipped.ts';
import { addNew, type Declarations } from './vocabulary.ts';

const TABLES = [
  'components',
  'resources',
  'systems',
  'tuning',
  'stats',
  'teamFields',
  'things',
  'agentUses',
  'events',
  'commands',
  'triggers',
  'conditions',
  'squadConditions',
  'tasks',
  'places',
  'actions',
  'goals',
  'brains',
] as const;

export const BUILT_IN_BRAINS = ['squad', 'flat'];

/** Names that the engine has a use for, though no table holds them. */
const RESERVED: Partial<Record<(typeof TABLES)[number], readonly string[]>> = {
  components: ['numbers', 'blackboard'],
  brains: [...BUILT_IN_BRAINS, 'external'],
  events: [...EVENT_TYPES, 'header', 'frame'],
  commands: ENGINE_COMMANDS,
  triggers: ['start', 'time', 'zone'],
};

const goalCodeOf = (world: World, agent: number): number => world.team.goal[world.components.role.team[agent]];

function normalised(plugin: Plugin): Partial<Record<(typeof TABLES)[number], Readonly<Record<string, unknown>>>> {
  const { conditions = {}, actions = {}, tasks = {}, things = {}, components = {} } = plugin;
  const isShipped = SHIPPED.includes(plugin);
  const tags = mapValues(things, (): Component => ({}));
  return {
    ...plugin,
    components: mapValues({ ...tags, ...components }, (component) => ({
      shown: !isShipped,
      ...component,
      fields: component.timed ? { ...component.fields, until: 'int' } : component.fields,
    })),
    things: mapValues(things, (kind, name) => ({ noun: name, list: `${name}s`, ...kind })),
    conditions: mapValues(conditions, (given) => (typeof given === 'function' ? { test: given } : given)),
    actions: mapValues(actions, (given) => (typeof given === 'function' ? { run: given } : given)),
    tasks: mapValues(tasks, toTaskWord),
  };
}

function add(declared: Declarations, plugin: Plugin): void {
  const tables = normalised(plugin);
  // Shipped names are known to differ, and comparing each with every other would slow every start.
  const put = <Value>(table: Map<string, Value>, name: string, value: Value, path: Path): unknown =>
    SHIPPED.includes(plugin) ? table.set(name, value) : addNew(table, name, value, path);
  for (const key of TABLES) {
    for (const [name, value] of Object.entries(tables[key] ?? {})) {
      if (RESERVED[key]?.includes(name)) throw new ExtensionError([key, name], `"${name}" exists already.`);
      put(declared[key] as Map<string, unknown>, name, value, [key, name]);
    }
  }
  for (const key of ['numbers', 'blackboard'] as const) {
    for (const name of plugin[key] ?? []) put(declared[key], name, declared[key].size, [key, name]);
  }
  for (const [name, { about }] of Object.entries(plugin.goals ?? {})) {
    const is = [...declared.goals.keys()].indexOf(name);
    const meaning = { about: `its team's goal is ${about}`, not: `its team's goal is not ${about}` };
    put(declared.conditions, `goal${capitalised(name)}`, { ...meaning, refresh: 'news', of: goalCodeOf, is }, [
      'goals',
      name,
    ]);
  }
  if (plugin.params) put(declared.params, plugin.name, plugin.params, ['name']);
  if (plugin.hooks) declared.hooks.push(plugin.hooks);
  declared.plugins.push(plugin);
}

export function declareShipped(): Declarations {
  const maps = [...TABLES, 'params', 'numbers', 'blackboard', 'aside'].map((key) => [key, new Map()]);
  const declared: Declarations = { ...Object.fromEntries(maps), hooks: [], plugins: [] };
  for (const plugin of SHIPPED) add(declared, plugin);
  return declared;
}

/** Adds the code of a user's plugin. None of it may take a name that is in use. */
export function declare(declared: Declarations, plugin: Plugin): void {
  add(declared, guardPlugin(plugin));
  checkReferences(declared, plugin);
}
