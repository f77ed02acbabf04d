import { assessAsFlat, assessAsSquad } from '../behaviour/assess.ts';
import { type BrainTree, DIE } from '../behaviour/brains.ts';
import { toRecord } from '../core/records.ts';
import type { State } from '../hfsm/index.ts';
import { shippedName } from './make-way.ts';
import { follow, ownStates, rulesIn, statesApart } from './own-tree.ts';
import { vocabularyOf } from './read-extensions.ts';
import type { Role, Vocabulary } from './vocabulary.ts';

/** The shipped states, but for those of a role with its own tree. */
function sharedStates({ aside }: Vocabulary): string[] {
  const shipped = vocabularyOf();
  const apart = statesApart(shipped);
  return [...shipped.states.keys()]
    .filter((name) => !apart.includes(name))
    .map((name) => shippedName(aside, 'states', name));
}

/** The shared states and those in `more`, unless the role has its own tree, and all that they lead to. */
function statesUsedBy(role: Role, words: Vocabulary, more: string[] = []): Set<string> {
  if (role.ownTree) return ownStates(role, words);
  const shared = sharedStates(words);
  return follow(role, words.states, [...shared, ...more], new Set(shared));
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
  return {
    states: toRecord(states.map(withRole)),
    rules: [DIE],
    gatherConditions: role.ownTree ? assessAsFlat : assessAsSquad,
  };
}
