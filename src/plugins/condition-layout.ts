import { MOST_CONDITION_WORDS } from '../behaviour/conditions/refresh.ts';
import type { Condition } from '../components/contracts.ts';
import type { ConditionPlan, ConditionStep } from '../components/game.ts';
import { ExtensionError } from './fault.ts';
import type { Declarations } from './vocabulary.ts';

/** More would not stay a small integer. */
const PER_WORD = 30;

type Rhythm = 'event' | 'news' | 'tick';

/** Where each condition lies among an agent's bits. Every machine of a game has the same. */
export interface ConditionLayout {
  words: string[][];
  events: string[];
  indices: ReadonlyMap<string, number>;
  /** The tests that write the conditions of one rhythm: all of them, or these with those that they are given. */
  planFor(rhythm: 'news' | 'tick', wanted?: ReadonlySet<string>): ConditionPlan;
}

const rhythmOf = ({ event, refresh = 'tick' }: Condition): Rhythm => (event ? 'event' : refresh);

/** Each condition is followed by those that are given it, so that one jump passes over them all. */
function chainSteps(
  conditions: [string, Condition][],
  indices: ReadonlyMap<string, number>,
  components: string[],
): ConditionStep | null {
  function chainGiven(parent: string | undefined, then: ConditionStep | null): ConditionStep | null {
    const siblings = conditions.filter(([, { given }]) => given === parent);
    return siblings.reduceRight((otherwise, [name, { test = null, staysWhile = null, of = null, needs }]) => {
      const family = siblings.filter(([, other]) => of && other.of === of && other.needs === needs);
      if (of && family[0][0] !== name) return otherwise;
      const answers = new Int32Array(Math.max(0, ...family.map(([, { is = 0 }]) => is + 1))).fill(-1);
      for (const [member, { is = 0 }] of family) answers[is] = indices.get(member) as number;
      return {
        plain: of || staysWhile ? null : test,
        test,
        staysWhile,
        of,
        index: indices.get(name) as number,
        indices: answers,
        needs: needs === undefined ? -1 : components.indexOf(needs),
        next: chainGiven(name, otherwise),
        otherwise,
      };
    }, then);
  }
  return chainGiven(undefined, null);
}

export function layOutConditions({ conditions, components }: Declarations): ConditionLayout {
  const ofRhythm = (rhythm: Rhythm): [string, Condition][] =>
    [...conditions].filter(([, each]) => rhythmOf(each) === rhythm);
  const wordsOf = (rhythm: Rhythm): string[][] => {
    const names = ofRhythm(rhythm).map(([name]) => name);
    return Array.from({ length: Math.ceil(names.length / PER_WORD) }, (_, i) =>
      names.slice(i * PER_WORD, (i + 1) * PER_WORD),
    );
  };
  const groups = { event: wordsOf('event'), news: wordsOf('news'), tick: wordsOf('tick') };
  const words = [...groups.event, ...groups.news, ...groups.tick];
  if (words.length > MOST_CONDITION_WORDS) {
    throw new ExtensionError(
      ['tactics'],
      `with the parts, there are over ${(MOST_CONDITION_WORDS - 3) * PER_WORD} conditions.`,
    );
  }
  const indices = new Map(words.flatMap((names, word) => names.map((name, bit) => [name, word * 32 + bit] as const)));
  return {
    words,
    events: groups.event.flat(),
    indices,
    planFor(rhythm, wanted) {
      const needed = new Set(wanted ?? conditions.keys());
      for (const name of needed) needed.add(conditions.get(name)?.given ?? name);
      const tested = ofRhythm(rhythm).filter(([name]) => needed.has(name));
      const order = (some: [string, Condition][]): ConditionStep | null =>
        chainSteps(some, indices, [...components.keys()]);
      return {
        standing: order(tested),
        fallen: order(tested.filter(([, { evenDown }]) => evenDown)),
        firstWord: groups.event.length + (rhythm === 'tick' ? groups.news.length : 0),
        words: groups[rhythm].length,
      };
    },
  };
}
