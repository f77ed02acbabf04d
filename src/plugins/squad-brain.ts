import { assessAsSquad } from '../behaviour/assess.ts';
import { type BrainTree, DIE } from '../behaviour/brains.ts';
import { toRecord } from '../core/records.ts';
import type { Rule, State } from '../hfsm/index.ts';
import { vocabularyOf } from './read-extensions.ts';
import type { Role, Vocabulary } from './vocabulary.ts';

function rulesIn(role: Role, name: string, state: State): Rule[] {
  return [...(Object.hasOwn(role.rules, name) ? role.rules[name] : []), ...(state.rules ?? [])];
}

/** The shipped states, those in `more`, and all that they lead to for this role, with those around and inside them. */
function statesUsedBy(role: Role, { states }: Vocabulary, more: string[] = []): Set<string> {
  const shipped = vocabularyOf().states;
  const used = new Set([...shipped.keys(), ...Object.keys(role.rules), ...more]);
  for (const name of used) {
    const state = states.get(name) as State;
    for (const next of [state.parent, state.initial, ...rulesIn(role, name, state).map((rule) => rule.go)]) {
      if (next !== undefined && states.has(next)) used.add(next);
    }
    if (shipped.has(name)) continue;
    for (const [child, { parent }] of states) if (parent === name) used.add(child);
  }
  return used;
}

/** The added states that no role leads to. Every role gets them: one may be a first child, and `check` must see the rest. */
export function findUnclaimedStates(words: Vocabulary): string[] {
  if (words.states.size === vocabularyOf().states.size) return [];
  const claimed = new Set([...words.roles.values()].flatMap((role) => [...statesUsedBy(role, words)]));
  return [...words.states.keys()].filter((name) => !claimed.has(name));
}

/** The shared tree with a role's rules, and everything added that they lead to. */
export function defineSquadBrain(role: Role, words: Vocabulary, unclaimed: string[]): BrainTree {
  const used = statesUsedBy(role, words, unclaimed);
  const states = [...words.states].filter(([name]) => used.has(name));
  // The first child is named outright, since an object would put a name such as "2" before the others.
  const firstChild = new Map(states.toReversed().map(([name, { parent }]) => [parent, name]));
  const withRole = ([name, state]: [string, State]): [string, State] => [
    name,
    { ...state, initial: state.initial ?? firstChild.get(name), rules: rulesIn(role, name, state) },
  ];
  return { states: toRecord(states.map(withRole)), rules: [DIE], gatherConditions: assessAsSquad };
}
