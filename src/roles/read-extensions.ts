import { InputError } from '../core/errors.ts';
import { ExtensionError, type Extensions, type Plugin } from './extensions.ts';
import { addCode } from './plugin-code.ts';
import { addBehaviour, noted, readRules } from './read-behaviour.ts';
import { extendRole } from './role.ts';
import { respelt, shippedVocabulary, spell, type Vocabulary } from './vocabulary.ts';

const DEFAULT_BASE = { weapon: 'rifle', role: 'rifleman' };
const LONGEST_CHAIN = 100;

/** Defines each entry after the one that it extends. */
function inherit<Value, Data extends { extends?: string }>(
  kind: keyof typeof DEFAULT_BASE,
  defined: Map<string, Value>,
  entries: Readonly<Record<string, Data>> | undefined,
  build: (base: Value, data: Omit<Data, 'extends'>, name: string) => Value,
): void {
  const waiting = respelt(entries, defined.keys(), [`${kind}s`]);
  const names = [...defined.keys(), ...waiting.keys()];
  const lengths = new Map<string, number>();
  const define = (name: string, trail: string[]): void => {
    const { extends: written, ...data } = waiting.get(name) as Data;
    const path = [`${kind}s`, name, 'extends'];
    const base = spell(kind, written ?? (defined.has(name) ? name : DEFAULT_BASE[kind]), names, path);
    if (trail.includes(base) || (base === name && !defined.has(name))) {
      throw new ExtensionError(path, `${kind}s extend each other in a circle: ${[...trail, name, base].join(', ')}`);
    }
    if (trail.length + (lengths.get(base) ?? 0) >= LONGEST_CHAIN) {
      throw new ExtensionError(path, `at most ${LONGEST_CHAIN} ${kind}s can extend each other in a chain.`);
    }
    if (base !== name && waiting.has(base)) define(base, [...trail, name]);
    waiting.delete(name);
    lengths.set(name, (lengths.get(base) ?? 0) + 1);
    defined.set(name, build(defined.get(base) as Value, data, name));
  };
  for (const name of waiting.keys()) define(name, []);
}

function addData(words: Vocabulary, extensions: Extensions, plugin?: string): void {
  inherit('weapon', words.weapons, extensions.weapons, (base, data) => ({ ...base, ...data }));
  const reading = addBehaviour(words, extensions, plugin);
  inherit('role', words.roles, extensions.roles, (base, data, name) => {
    const path = ['roles', name];
    const { traits: inherited } = base;
    const {
      aggressiveness = inherited.aggressiveness,
      agility = inherited.agility,
      endurance = inherited.endurance,
      ...changes
    } = data;
    const rules = [...respelt(data.rules, reading.names.state, [...path, 'rules'])].map(([written, own]) => {
      const state = spell('state', written, reading.names.state, [...path, 'rules', written]);
      return [state, readRules(reading, state, own, [...path, 'rules', state])];
    });
    const role = extendRole(base, {
      ...changes,
      traits: { aggressiveness, agility, endurance },
      weapon: spell('weapon', data.weapon ?? base.weapon, [...words.weapons.keys()], [...path, 'weapon']),
      rules: Object.fromEntries(rules),
    });
    return noted(reading, path, role);
  });
}

/** Lays each plugin, and then the scene's own data, over the shipped definitions. */
export function readExtensions(extensions: Extensions, plugins: readonly Plugin[]): Vocabulary {
  const words = shippedVocabulary();
  for (const plugin of plugins) {
    try {
      addCode(words, plugin);
      addData(words, plugin, plugin.name);
    } catch (error) {
      throw error instanceof ExtensionError
        ? new InputError(`plugin ${plugin.name}: ${error.path.join('.')}: ${error.message}`)
        : error;
    }
  }
  addData(words, extensions);
  return words;
}
