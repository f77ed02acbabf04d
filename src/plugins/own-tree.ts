import { KNOCK_OUT } from '../behaviour/rules.ts';
import { HIGH_STATES } from '../core/definitions.ts';
import type { Rule, State } from '../hfsm/index.ts';
import type { Role, Vocabulary } from './vocabulary.ts';

/** The states in which a role with its own tree starts with no rules. */
const BARE = ['standing', 'IDLE', 'ALERT', 'COMBAT', 'GUARD', 'STANDBY'];
const FRAME = ['standing', ...HIGH_STATES];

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
