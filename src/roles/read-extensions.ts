import { ACTIONS } from '../behaviour/actions.ts';
import { CONDITIONS } from '../behaviour/conditions.ts';
import { SCHEDULES } from '../behaviour/schedules/index.ts';
import { STATES } from '../behaviour/states.ts';
import type { World } from '../components/world.ts';
import type { Weapon } from '../core/definitions.ts';
import { InputError, unknownName } from '../core/errors.ts';
import type { Rule, Schedule, State } from '../hfsm/index.ts';
import { ExtensionError, type Extensions, type Plugin } from './extensions.ts';
import { ROLES } from './index.ts';
import { extendRole, type Role } from './role.ts';
import { readTask } from './task-text.ts';
import { WEAPONS } from './weapons.ts';

type Path = (string | number)[];

/** Everything that can be named, shipped or added. */
export interface Vocabulary {
  weapons: Map<string, Weapon>;
  schedules: Map<string, Schedule<World>>;
  states: Map<string, State>;
  roles: Map<string, Role>;
  conditions: Map<string, (world: World, agent: number) => boolean>;
}

/** The known spelling of `name`, whatever its letter case. */
function spell(kind: string, name: string, known: Iterable<string>, path: Path): string {
  const names = [...known];
  const found = names.includes(name) ? name : names.find((other) => other.toLowerCase() === name.toLowerCase());
  if (found === undefined) throw new ExtensionError(path, unknownName(kind, name, names));
  return found;
}

/** Defines each entry after the one that it extends. */
function inherit<Value, Data extends { extends?: string }>(
  kind: 'weapon' | 'role',
  defined: Map<string, Value>,
  entries: Readonly<Record<string, Data>> = {},
  build: (base: Value, data: Omit<Data, 'extends'>, name: string) => Value,
): void {
  const waiting = new Map(Object.entries(entries));
  const names = [...defined.keys(), ...waiting.keys()];
  const define = (name: string, trail: string[]): void => {
    const { extends: written, ...data } = waiting.get(name) as Data;
    const path = [`${kind}s`, name, 'extends'];
    const base = spell(
      kind,
      written ?? (defined.has(name) ? name : kind === 'role' ? 'rifleman' : 'rifle'),
      names,
      path,
    );
    if (trail.includes(base) || !(defined.has(base) || base !== name)) {
      throw new ExtensionError(path, `${kind}s extend each other in a circle: ${[...trail, name, base].join(', ')}`);
    }
    if (base !== name && waiting.has(base)) define(base, [...trail, name]);
    waiting.delete(name);
    defined.set(name, build(defined.get(base) as Value, data, name));
  };
  for (const name of waiting.keys()) define(name, []);
}

function extend(words: Vocabulary, extensions: Extensions, plugins: readonly Plugin[]): void {
  const conditions = [...Object.keys(CONDITIONS), ...words.conditions.keys()];
  const schedules = [...words.schedules.keys(), ...Object.keys(extensions.schedules ?? {})];
  const shippedStates = [...words.states.keys()];
  const sameState = (name: string): string =>
    shippedStates.find((other) => other.toLowerCase() === name.toLowerCase()) ?? name;
  const states = [...shippedStates, ...Object.keys(extensions.states ?? {}).map(sameState)];
  const optional = (kind: string, name: string | undefined, known: string[], path: Path): string | undefined =>
    name === undefined ? undefined : spell(kind, name, known, path);

  const readRule = (rule: Rule, path: Path): Rule => {
    if (rule.go !== undefined && rule.run !== undefined)
      throw new ExtensionError(path, 'a rule has "go" or "run", not both.');
    if ((rule.go ?? rule.run ?? rule.do) === undefined)
      throw new ExtensionError(path, 'a rule needs "go", "run" or "do".');
    return {
      ...rule,
      when: rule.when?.map((name, i) => spell('condition', name, conditions, [...path, 'when', i])),
      unless: rule.unless?.map((name, i) => spell('condition', name, conditions, [...path, 'unless', i])),
      go: optional('state', rule.go, [...states, 'previous'], [...path, 'go']),
      run: optional('schedule', rule.run, schedules, [...path, 'run']),
      do: optional('action', rule.do, Object.keys(ACTIONS), [...path, 'do']),
    };
  };
  const readRules = (rules: readonly Rule[] = [], path: Path): Rule[] =>
    rules.map((rule, i) => readRule(rule, [...path, i]));

  inherit('weapon', words.weapons, extensions.weapons, (base, data) => ({ ...base, ...data }));

  for (const [name, data] of Object.entries(extensions.schedules ?? {})) {
    const path = ['schedules', name];
    if (data.tasks.length === 0) throw new ExtensionError([...path, 'tasks'], 'a schedule needs at least one task.');
    words.schedules.set(name, {
      ...data,
      tasks: data.tasks.map((text, i) => {
        try {
          return readTask(text, plugins);
        } catch (error) {
          throw error instanceof InputError ? new ExtensionError([...path, 'tasks', i], error.message) : error;
        }
      }),
      interrupts: data.interrupts?.map((text, i) => {
        const sign = text.startsWith('!') ? '!' : '';
        return sign + spell('condition', text.slice(sign.length), conditions, [...path, 'interrupts', i]);
      }),
      onFail: Object.fromEntries(
        Object.entries(data.onFail ?? {}).map(([reason, next]) => [
          reason,
          spell('schedule', next, schedules, [...path, 'onFail', reason]),
        ]),
      ),
    });
  }

  for (const [written, data] of Object.entries(extensions.states ?? {})) {
    const path = ['states', written];
    const name = sameState(written);
    if (name === 'previous' || name === 'global')
      throw new ExtensionError(path, `"${name}" is reserved, and cannot name a state.`);
    // A new state can fall to KNOCK like any other.
    const base = words.states.get(name) ?? { parent: 'standing' };
    const action = (key: 'enter' | 'run' | 'exit'): string | undefined =>
      optional('action', data[key], Object.keys(ACTIONS), [...path, key]) ?? base[key];
    words.states.set(name, {
      ...base,
      parent: optional('state', data.parent, states, [...path, 'parent']) ?? base.parent,
      initial: optional('state', data.initial, states, [...path, 'initial']) ?? base.initial,
      enter: action('enter'),
      run: action('run'),
      exit: action('exit'),
      rules: [...readRules(data.rules, [...path, 'rules']), ...(base.rules ?? [])],
    });
  }
  for (const written of Object.keys(extensions.states ?? {}))
    checkNesting(words.states, sameState(written), ['states', written]);

  inherit('role', words.roles, extensions.roles, (base, data, name) => {
    const path = ['roles', name];
    const rules = Object.entries(data.rules ?? {}).map(([state, own]) => [
      spell('state', state, states, [...path, 'rules', state]),
      readRules(own, [...path, 'rules', state]),
    ]);
    const weapon = spell('weapon', data.weapon ?? base.weapon, words.weapons.keys(), [...path, 'weapon']);
    return extendRole(base, { ...data, weapon, rules: Object.fromEntries(rules) });
  });
}

function checkNesting(states: Map<string, State>, name: string, path: Path): void {
  const { initial } = states.get(name) as State;
  if (initial !== undefined && states.get(initial)?.parent !== name) {
    throw new ExtensionError([...path, 'initial'], `${initial} is not a child of ${name}.`);
  }
  const trail: string[] = [];
  for (let state: string | undefined = name; state !== undefined; state = states.get(state)?.parent) {
    if (trail.includes(state))
      throw new ExtensionError(
        [...path, 'parent'],
        `states contain each other in a circle: ${[...trail, state].join(', ')}`,
      );
    trail.push(state);
  }
}

/** Lays each plugin, and then the scene's own data, over the shipped definitions. */
export function readExtensions(extensions: Extensions, plugins: readonly Plugin[]): Vocabulary {
  const words: Vocabulary = {
    weapons: new Map(Object.entries(WEAPONS)),
    schedules: new Map(Object.entries(SCHEDULES)),
    states: new Map(Object.entries(STATES)),
    roles: new Map(Object.entries(ROLES)),
    conditions: new Map(),
  };
  for (const plugin of plugins) {
    try {
      for (const [name, test] of Object.entries(plugin.conditions ?? {})) {
        if (Object.hasOwn(CONDITIONS, name) || words.conditions.has(name))
          throw new ExtensionError(['conditions', name], 'this condition exists already.');
        words.conditions.set(name, test);
      }
      extend(words, plugin, plugins);
    } catch (error) {
      throw error instanceof ExtensionError
        ? new InputError(`plugin ${plugin.name}: ${error.path.join('.')}: ${error.message}`)
        : error;
    }
  }
  extend(words, extensions, plugins);
  return words;
}
