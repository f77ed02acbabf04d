import { wilson, zAmong } from '../intervals.ts';
import { lowest } from '../numbers.ts';
import type { Fact } from './story.ts';
import { OUTLINE, TOPICS, type TopicName } from './topics.ts';
import type { Observation, Pattern, RunToWatch, Share } from './types.ts';

export const RUNS_TO_WATCH = 3;
const MOST_FACTS = 50_000;
/** A fact of fewer runs could never be clear, so it is no question. */
const FEWEST_RUNS = 8;
/** Which of the first losses had each fact is kept, to tell when two facts are one. */
const LOSSES_MARKED = 512;
const SAME_RUNS = 0.8;
const MOST_PATTERNS = 8;

interface Counts {
  losses: number;
  wins: number;
}

interface Tallied extends Counts {
  topic: TopicName;
  text: string;
  /** Among the runs that have what its topic is given. */
  compared: Counts;
  watch: RunToWatch[];
  marks: Set<number>;
}

export function shareOf(runs: number, all: number): Share {
  return { runs, share: all === 0 ? 0 : runs / all, interval: wilson(runs, all) };
}

/** The lower end of Newcombe's interval for the share of losses less the share of wins. */
function leastDifference(fact: Counts, all: Counts, z: number): number {
  const [inLosses, inWins] = [fact.losses / all.losses, fact.wins / all.wins];
  const [down, up] = [inLosses - wilson(fact.losses, all.losses, z)[0], wilson(fact.wins, all.wins, z)[1] - inWins];
  return inLosses - inWins - Math.sqrt(down * down + up * up);
}

const familyOf = ({ topic }: Tallied): TopicName => TOPICS[topic].partOf ?? topic;

function overlap({ marks: one }: Tallied, { marks: other }: Tallied): number {
  const shared = [...one].filter((mark) => other.has(mark)).length;
  return shared / (one.size + other.size - shared);
}

/** The facts of many runs, by how each ended for one team. */
export class PatternTally implements Counts {
  losses = 0;
  wins = 0;
  readonly #facts = new Map<string, Tallied>();

  add(seed: number, won: boolean, facts: Fact[]): void {
    const topics = new Set(facts.map(([topic]) => topic));
    for (const [topic, text, tick, agent] of facts) {
      const fact = this.#facts.get(text) ?? {
        topic,
        text,
        losses: 0,
        wins: 0,
        compared: { losses: 0, wins: 0 },
        watch: [],
        marks: new Set<number>(),
      };
      if (this.#facts.size < MOST_FACTS) this.#facts.set(text, fact);
      fact[won ? 'wins' : 'losses']++;
      if (topics.has(TOPICS[topic].given ?? topic)) fact.compared[won ? 'wins' : 'losses']++;
      if (!won && fact.watch.length < RUNS_TO_WATCH) fact.watch.push({ seed, tick, agent });
      if (!won && this.losses < LOSSES_MARKED) fact.marks.add(this.losses);
    }
    this[won ? 'wins' : 'losses']++;
  }

  get #asked(): Tallied[] {
    return [...this.#facts.values()].filter(({ losses, wins }) => losses + wins >= FEWEST_RUNS);
  }

  get questions(): number {
    return this.#asked.length;
  }

  /** The best of each topic, less any that picks out the same losses as a better one. */
  #best(
    kind: Pattern['kind'],
    scoreOf: (fact: Tallied) => number,
    areSame: (a: Tallied, b: Tallied) => boolean,
  ): Pattern[] {
    const scored = this.#asked.map((fact) => ({ fact, score: scoreOf(fact) })).filter(({ score }) => score > 0);
    const kept: typeof scored = [];
    for (const next of scored.sort((a, b) => b.score - a.score)) {
      if (kept.length === MOST_PATTERNS) break;
      if (kept.every(({ fact }) => familyOf(fact) !== familyOf(next.fact) && !areSame(fact, next.fact)))
        kept.push(next);
    }
    return kept.map(({ fact, score }) => ({ kind, ...this.#describe(fact), score }));
  }

  #describe({ topic, text, losses, wins, watch }: Tallied): Observation {
    return { topic, text, losses: shareOf(losses, this.losses), wins: shareOf(wins, this.wins), watch };
  }

  /** How the losses most often go. */
  outline(): Observation[] {
    return OUTLINE.flatMap((topic) => {
      const facts = [...this.#facts.values()].filter((fact) => fact.topic === topic && fact.losses > 0);
      // Of the cuts in time, the commonest would be the widest: the one that halves the losses says more.
      const aim = topic === 'alarmTime' ? Math.max(0, ...facts.map(({ losses }) => losses)) / 2 : this.losses;
      return facts.length > 0 ? this.#describe(lowest(facts, ({ losses }) => Math.abs(losses - aim))) : [];
    });
  }

  associations(): Pattern[] {
    const z = zAmong(this.questions);
    const parents = new Map([...this.#facts.values()].map((fact) => [fact.topic, fact]));
    const scoreOf = (fact: Tallied): number => {
      const { weight, given } = TOPICS[fact.topic];
      const among = (given && parents.get(given)) || this;
      if (!(leastDifference(fact.compared, among, z) > 0)) return 0;
      // One standard error off, so that a rare fact does not lead by luck.
      return (weight * leastDifference(fact.compared, among, 1) * among.losses) / this.losses;
    };
    return this.#best('association', scoreOf, (a, b) => overlap(a, b) > SAME_RUNS);
  }

  signs(): Pattern[] {
    const scoreOf = ({ topic, losses, wins }: Tallied): number => {
      const { sign } = TOPICS[topic];
      if (!sign || losses === 0) return 0;
      const [count, all] = sign.of === 'runs' ? [losses + wins, this.losses + this.wins] : [losses, this.losses];
      if (count / all < sign.share) return 0;
      // What is as common in the wins is less likely to be what loses the runs.
      const inWins = this.wins === 0 ? 0 : wins / this.wins;
      return (
        sign.gravity * wilson(losses, this.losses, 1)[0] * (1 - 0.25 * Math.min(1, (inWins * this.losses) / losses))
      );
    };
    return this.#best('sign', scoreOf, () => false);
  }
}
