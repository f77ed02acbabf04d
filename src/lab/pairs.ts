import { differenceOf } from './intervals.ts';
import { MetricPairs } from './metrics.ts';
import { sum } from './numbers.ts';
import { ProfilePairs } from './profile-changes.ts';
import { isFailure, type Job, type Outcome } from './runner.ts';
import type { Study } from './study.ts';
import type { Flip, TeamDifference } from './types.ts';

export const FLIPS_KEPT = 1000;

/** A run whose twin threw is left out of its side's totals, so that the rates cover the seeds of the difference. */
export function countsIn(pair: Outcome[], run: Outcome): boolean {
  return isFailure(run) || !pair.some(isFailure);
}

/** One scene's seeds, run both ways. */
export class Pairs {
  count = 0;
  flips = 0;
  readonly flipped: Flip[] = [];
  readonly changes: Map<string, { gained: number; lost: number }>;
  readonly metrics = new MetricPairs();
  readonly profiles = new ProfilePairs();
  readonly #label: string;

  constructor(contenders: string[], label: string) {
    this.changes = new Map(contenders.map((team) => [team, { gained: 0, lost: 0 }]));
    this.#label = label;
  }

  add(base: Outcome, variant: Outcome): void {
    if (isFailure(base) || isFailure(variant)) return;
    this.count++;
    this.metrics.add(base, variant);
    this.profiles.add(base, variant);
    let flipped = false;
    for (const [team, change] of this.changes) {
      const wins = variant.winners.includes(team);
      if (wins === base.winners.includes(team)) continue;
      change[wins ? 'gained' : 'lost']++;
      flipped = true;
    }
    if (!flipped) return;
    if (this.flips++ < FLIPS_KEPT) {
      this.flipped.push({ scene: this.#label, seed: base.seed, base: base.winner, variant: variant.winner });
    }
  }
}

export function differencesOf(all: Pairs[]): Record<string, TeamDifference> {
  const teams = new Set(all.flatMap((pairs) => [...pairs.changes.keys()]));
  return Object.fromEntries(
    [...teams].map((team) => {
      const present = all.filter((pairs) => pairs.changes.has(team));
      const total = (change: 'gained' | 'lost'): number =>
        sum(present.map((pairs) => pairs.changes.get(team)?.[change] ?? 0));
      return [team, differenceOf(total('gained'), total('lost'), sum(present.map((pairs) => pairs.count)))];
    }),
  );
}

/** Yields the outcomes of each seed both ways, in seed order. `other` turns a job into its counterpart. */
export async function* runPairs(study: Study, whole: Job, other: (job: Job) => Job): AsyncGenerator<Outcome[][]> {
  function* both(): Generator<Job> {
    for (const job of study.split([whole])) yield* [job, other(job)];
  }
  let first: Outcome[] | null = null;
  for await (const [, outcomes] of study.run(both())) {
    if (first) yield first.map((outcome, index) => [outcome, outcomes[index]]);
    first = first ? null : outcomes;
  }
}
