import type { Found, Moment } from './ask/watch.ts';
import { rateOf } from './intervals.ts';
import type { Matches } from './types.ts';

const MOST_GROUPS = 10_000;

/** The matches of one search over many runs, in bounded memory. */
export class MatchTally {
  #runs = 0;
  #matchedRuns = 0;
  #matches = 0;
  readonly #moments: Matches['moments'] = [];
  readonly #groups = new Map<string, { matches: number; runs: number }>();
  readonly #limit: number;

  constructor(limit: number) {
    this.#limit = limit;
  }

  get isFull(): boolean {
    return this.#moments.length >= this.#limit;
  }

  add(scene: string, { matches, moments, groups }: Found): void {
    this.#runs++;
    if (matches > 0) this.#matchedRuns++;
    this.#matches += matches;
    const kept: Moment[] = moments.slice(0, this.#limit - this.#moments.length);
    for (const moment of kept) this.#moments.push({ ...moment, scene });
    for (const [values, count] of groups) {
      const group = this.#groups.get(values) ?? { matches: 0, runs: 0 };
      if (this.#groups.size < MOST_GROUPS) this.#groups.set(values, group);
      group.matches += count;
      group.runs++;
    }
  }

  totals(where: string): Matches {
    const { winRate: share, interval } = rateOf(this.#matchedRuns, this.#runs);
    return { where, matchedRuns: this.#matchedRuns, share, interval, matches: this.#matches, moments: this.#moments };
  }

  /** The commonest first. */
  counts(): { values: unknown[]; matches: number; runs: number }[] {
    const groups = [...this.#groups].map(([values, group]) => ({ values: JSON.parse(values), ...group }));
    return groups.sort((a, b) => b.matches - a.matches);
  }
}
