import type { Extensions, Plugin, RoleData } from '../api/plugin.ts';
import type { Weapon } from '../core/definitions.ts';
import { declare, declareShipped } from './declare.ts';
import { blaming, ExtensionError } from './fault.ts';
import { makeWay, ownCodeOf, ownDataOf } from './make-way.ts';
import { perPlugins } from './per-plugins.ts';
import { addSchedule, addState, checkNesting } from './read-behaviour.ts';
import { addPartStates, declareParts } from './read-parts.ts';
import { addTactic } from './read-tactics.ts';
import { noted, type Reading, readRules } from './reading.ts';
import { SHIPPED } from './shipped.ts';
import { copied, type Declarations, type Role, respelt, spell, type Vocabulary } from './vocabulary.ts';

const DEFAULT_BASE = { weapon: 'rifle', role: 'rifleman' };
const LONGEST_CHAIN = 100;

/** Defines each entry after the one that it extends. The very first of a kind extends nothing. */
function inherit<Value, Data extends { extends?: string }>(
  kind: keyof typeof DEFAULT_BASE,
  defined: Map<string, Value>,
  entries: Readonly<Record<string, Data>> | undefined,
  build: (base: Value | undefined, data: Data, name: string) => Value,
): void {
  const waiting = respelt(entries, defined.keys(), [`${kind}s`]);
  const names = [...defined.keys(), ...waiting.keys()];
  const lengths = new Map<string, number>();
  const define = (name: string, trail: string[]): void => {
    const { extends: written, ...data } = waiting.get(name) as Data;
    const path = [`${kind}s`, name, 'extends'];
    const base = spell(kind, written ?? (defined.has(name) ? name : DEFAULT_BASE[kind]), names, path);
    if (trail.includes(base) || (base === name && !defined.has(name) && defined.size > 0)) {
      throw new ExtensionError(path, `${kind}s extend each other in a circle: ${[...trail, name, base].join(', ')}`);
    }
    if (trail.length + (lengths.get(base) ?? 0) >= LONGEST_CHAIN) {
      throw new ExtensionError(path, `at most ${LONGEST_CHAIN} ${kind}s can extend each other in a chain.`);
    }
    if (base !== name && waiting.has(base)) define(base, [...trail, name]);
    waiting.delete(name);
    lengths.set(name, (lengths.get(base) ?? 0) + 1);
    defined.set(name, build(defined.get(base), data as Data, name));
  };
  for (const name of waiting.keys()) define(name, []);
}

function readRole(reading: Reading, base: Role | undefined, data: RoleData, name: string): Role {
  const path = ['roles', name];
  const { state: states } = reading.names;
  const rules = new Map(Object.entries(base?.rules ?? {}));
  for (const [written, own] of respelt(data.rules, states, [...path, 'rules'])) {
    if (reading.shipped && !states.includes(written)) continue;
    const state = spell('state', written, states, [...path, 'rules', written]);
    rules.set(state, [...readRules(reading, state, own, [...path, 'rules', state]), ...(rules.get(state) ?? [])]);
  }
  const weapon = spell(
    'weapon',
    data.weapon ?? base?.weapon ?? '',
    [...reading.words.weapons.keys()],
    [...path, 'weapon'],
  );
  return noted(reading, path, { ...base, ...data, weapon, rules: Object.fromEntries(rules) } as Role);
}

/** Adds several sets of data that may name each other's definitions. */
function addData(words: Vocabulary, sets: readonly Extensions[], origin: Pick<Reading, 'plugin' | 'shipped'>): void {
  const tactics = sets.flatMap((set) => Object.entries(set.tactics ?? {}));
  const partStates = tactics.flatMap(([name, { parts }]) => declareParts(words, name, parts));
  const schedules = sets.flatMap((set) => [...respelt(set.schedules, words.schedules.keys(), ['schedules'])]);
  const states = sets.flatMap((set) => [...respelt(set.states, [...words.states.keys(), ...partStates], ['states'])]);
  const names = {
    condition: [...words.conditions.keys()],
    schedule: [...words.schedules.keys(), ...schedules.map(([name]) => name)],
    state: [...words.states.keys(), ...partStates, ...states.map(([name]) => name)],
    action: [...words.actions.keys()],
  };
  const reading = { words, names, ...origin };
  const isOfAPart = ([name]: [string, unknown]): boolean => partStates.includes(name);
  for (const set of sets)
    inherit('weapon', words.weapons, set.weapons, (base, data) => ({ ...base, ...data }) as Weapon);
  for (const [name, data] of schedules) addSchedule(reading, name, data);
  for (const [name, data] of states.filter((entry) => !isOfAPart(entry))) addState(reading, name, data);
  for (const [name, { parts }] of tactics) addPartStates(reading, name, parts);
  for (const [name, data] of states.filter(isOfAPart)) addState(reading, name, data);
  for (const [name] of states) checkNesting(words.states, name);
  for (const set of sets)
    inherit('role', words.roles, set.roles, (base, data, name) => readRole(reading, base, data, name));
  for (const [name, tactic] of tactics) addTactic(reading, name, tactic);
}

function readShipped(): Vocabulary {
  const tables = ['weapons', 'schedules', 'states', 'roles', 'tactics', 'parts', 'sources'];
  const words = { ...declareShipped(), ...Object.fromEntries(tables.map((key) => [key, new Map()])) } as Vocabulary;
  addData(words, SHIPPED, { shipped: true });
  return words;
}

/** All but the last plugin's data, which cannot be checked before its code is known: a role may set one of its stats. */
const withCodeOfLast = perPlugins((plugins): Vocabulary => {
  const plugin = plugins.at(-1);
  if (!plugin) return vocabularyOf();
  const own = { ...ownCodeOf(plugin), ...ownDataOf(plugin, true) };
  const words = makeWay(vocabularyOf(plugins.slice(0, -1)), vocabularyOf(), own);
  blaming(plugin, () => declare(words, plugin));
  return words;
});

export const declarationsOf: (plugins?: readonly Plugin[]) => Declarations = withCodeOfLast;

/** The shipped game, and then each plugin laid over it. */
export const vocabularyOf = perPlugins((plugins): Vocabulary => {
  if (plugins.length === 0) return readShipped();
  const words = copied(withCodeOfLast(plugins));
  const guarded = words.plugins.at(-1) as Plugin;
  blaming(guarded, () => addData(words, [guarded], { plugin: guarded.name, shipped: false }));
  return words;
});

/** What a scene's own data is laid over. */
export function vocabularyUnder(extensions: Extensions, plugins: readonly Plugin[]): Vocabulary {
  return makeWay(vocabularyOf(plugins), vocabularyOf(), ownDataOf(extensions, false));
}

export function readExtensions(extensions: Extensions, plugins: readonly Plugin[]): Vocabulary {
  const words = vocabularyUnder(extensions, plugins);
  addData(words, [extensions], { shipped: false });
  return words;
}
