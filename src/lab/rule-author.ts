import type { Rule } from '../hfsm/index.ts';
import type { Vocabulary } from '../plugins/vocabulary.ts';
import type { Tactic } from '../squad/tactic.ts';

function statesOf({ parts = {} }: Tactic): string[] {
  return Object.entries(parts).flatMap(([name, { rules, calm }]) => [
    ...(rules ? [name] : []),
    ...(calm ? [calm.state] : []),
  ]);
}

/** Who added a rule of this state: `scene`, or `NAME plugin`. Null if it is shipped. */
export function authorOf({ sources, tactics }: Vocabulary, state: string, rule: Rule): string | null {
  // Nobody writes the rules that enter and leave a part: they come with its tactic.
  const bringsIt = (tactic: Tactic): boolean => statesOf(tactic).some((name) => name === state || name === rule.go);
  const tactic = [...tactics.values()].find((each) => sources.has(each) && bringsIt(each));
  const source = sources.get(rule) ?? (tactic && sources.get(tactic));
  if (!source) return null;
  return source.plugin === undefined ? 'scene' : `${source.plugin} plugin`;
}
