import type { Extensions } from '../api/plugin.ts';
import { HIGH_STATES } from '../core/definitions.ts';
import { matchName } from '../core/names.ts';
import type { Rule, State } from '../hfsm/index.ts';
import { capitalised } from '../squad/tactic.ts';
import type { Role, Vocabulary } from './vocabulary.ts';

/** The states in which a role with its own tree starts with no rules. */
const BARE = ['standing', 'IDLE', 'ALERT', 'COMBAT', 'GUARD', 'STANDBY'];
const FRAME = ['standing', ...HIGH_STATES];
const KNOCK_OUT: Rule = { when: ['knocked'], go: 'KNOCK' };

export function rulesIn(role: Role, name: string, state: State): Rule[] {
  const own = Object.hasOwn(role.rules, name) ? role.rules[name] : [];
  if (!role.ownTree || !BARE.includes(name)) return [...own, ...(state.rules ?? [])];
  return name === 'standing' ? [KNOCK_OUT, ...own] : [...own];
}

/** `roots` and all that they lead to for this role, with those around them and, unless `closed`, inside them. */
export function follow(
  role: Role,
  states: Vocabulary['states'],
  roots: string[],
  closed: ReadonlySet<string>,
): Set<string> {
  const used = new Set([...roots, ...Object.keys(role.rules)]);
  for (const name of used) {
    const state = states.get(name) as State;
    for (const next of [state.parent, state.initial, ...rulesIn(role, name, state).map((rule) => rule.go)]) {
      if (next !== undefined && states.has(next)) used.add(next);
    }
    if (closed.has(name)) continue;
    for (const [child, { parent }] of states) if (parent === name) used.add(child);
  }
  return used;
}

export const ownStates = (role: Role, { states }: Vocabulary): Set<string> =>
  follow(role, states, ['IDLE', 'DEAD'], new Set(FRAME));

/** The states below the high ones that roles with their own tree lead to. */
export function statesApart(words: Vocabulary): string[] {
  const all = [...words.roles.values()].flatMap((role) => (role.ownTree ? [...ownStates(role, words)] : []));
  return all.filter((name) => !FRAME.includes(name));
}

/**
 * A shipped tree that stands apart reserves no names. Where a scene or a plugin defines a state of the same name, by
 * giving it a parent, the shipped one becomes `ownName`.
 */
export function yieldStateNames(words: Vocabulary, written: Extensions['states'] = {}): void {
  const defined = Object.keys(written).filter((name) => written[name].parent !== undefined);
  const isShipped = (name: string): boolean => !words.sources.has(words.states.get(name) as State);
  const taken =
    defined.length === 0 ? [] : statesApart(words).filter((name) => isShipped(name) && matchName(name, defined));
  if (taken.length === 0) return;
  const rename = (name: string): string => (taken.includes(name) ? `own${capitalised(name)}` : name);
  const sameSource = <Value extends object>(old: Value, next: Value): Value => {
    const source = words.sources.get(old);
    if (source) words.sources.set(next, source);
    return next;
  };
  const inRules = (rules: readonly Rule[] = []): Rule[] =>
    rules.map((rule) =>
      rule.go && taken.includes(rule.go) ? sameSource(rule, { ...rule, go: rename(rule.go) }) : rule,
    );
  const states = [...words.states];
  words.states.clear();
  for (const [name, state] of states) {
    const [parent, initial] = [state.parent, state.initial].map((other) => other && rename(other));
    words.states.set(rename(name), sameSource(state, { ...state, parent, initial, rules: inRules(state.rules) }));
  }
  for (const [name, role] of words.roles) {
    const rules = Object.fromEntries(Object.entries(role.rules).map(([state, own]) => [rename(state), inRules(own)]));
    words.roles.set(name, sameSource(role, { ...role, rules }));
  }
}
