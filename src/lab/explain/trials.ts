import { InputError } from '../../core/errors.ts';
import { differenceOf, zAmong } from '../intervals.ts';
import { isFailure, type Outcome } from '../runner.ts';
import type { Study } from '../study.ts';
import { RUNS_TO_WATCH } from './patterns.ts';
import type { Suspect } from './suspect.ts';
import type { RunToWatch, Trial } from './types.ts';

/**
 * A test is looked at when it has had each share of the runs. It goes on only if it is then this many standard errors
 * toward helping the team, or toward harming it. Every look counts as a question.
 */
export const LOOKS = [
  { share: 0.2, toHelp: 0.6, toHarm: 1.5 },
  { share: 0.5, toHelp: 1.2, toHarm: 2.2 },
  { share: 1, toHelp: 2, toHarm: Infinity },
  { share: 3, toHelp: Infinity, toHarm: Infinity },
];
/** The results of the scene's own runs are kept for pairing, so tests are sized by no more runs than this. */
const MOST_PAIRED = 20_000;

/** Plays the seeds of the scene again, without one thing at a time. */
export class Trials {
  readonly #study: Study;
  readonly #team: string;
  readonly #runs: number;
  /** By seed from the first: whether the team won, or null if the run threw. */
  readonly #base: (boolean | null)[] = [];

  constructor(study: Study, team: string, runs: number) {
    this.#study = study;
    this.#team = team;
    this.#runs = Math.min(runs, MOST_PAIRED);
  }

  pairsAt(look: number): number {
    return Math.ceil(this.#runs * LOOKS[look].share);
  }

  #wonIn(outcome: Outcome): boolean | null {
    return isFailure(outcome) ? null : outcome.winners.includes(this.#team);
  }

  /** In the order of seeds. */
  addBase(outcome: Outcome): void {
    if (this.#base.length < this.pairsAt(LOOKS.length - 1)) this.#base.push(this.#wonIn(outcome));
  }

  async #extendBase(pairs: number): Promise<void> {
    const [study, { length }] = [this.#study, this.#base];
    const job = {
      scene: study.scenes[0],
      overrides: {},
      firstSeed: study.seed + length,
      count: pairs - length,
      watch: undefined,
    };
    study.total += Math.max(0, job.count);
    for await (const [, { outcome }] of study.rows([job])) this.addBase(outcome);
  }

  /** Null if the scene is the same without it, or cannot be played. `planned` is the number of tests in all. */
  async test(suspect: Suspect, planned: number): Promise<Trial | null> {
    const study = this.#study;
    const prepared = suspect.prepare();
    study.total -= this.pairsAt(0);
    if (!prepared) return null;
    const z = zAmong(planned * LOOKS.length);
    const watch: RunToWatch[] = [];
    let [tried, pairs, gained, lost] = [0, 0, 0, 0];
    for (const [look, { share, toHelp, toHarm }] of LOOKS.entries()) {
      const count = this.pairsAt(look) - tried;
      await this.#extendBase(tried + count);
      study.total += count;
      try {
        for await (const [, { outcome }] of study.rows([
          { ...prepared.job, firstSeed: study.seed + tried, count, watch: undefined },
        ])) {
          const [was, is] = [this.#base[tried++], this.#wonIn(outcome)];
          if (was === null || is === null) continue;
          pairs++;
          if (was && !is) lost++;
          if (is && !was && gained++ < RUNS_TO_WATCH) watch.push({ seed: outcome.seed });
        }
      } catch (error) {
        if (error instanceof InputError) return null;
        throw error;
      }
      const errors = (gained - lost) / Math.sqrt(gained + lost || 1);
      // The first look is too short to size an effect by.
      const isSettled = look > 0 && differenceOf(gained, lost, pairs, z).clear;
      const isSpared = prepared.isOdd && share < 1;
      if (isSettled || (!isSpared && errors < toHelp && -errors < toHarm)) break;
    }
    const { subject, name } = { ...suspect, ...prepared };
    return { subject, name, pairs, ...differenceOf(gained, lost, pairs, z), with: prepared.with, watch };
  }
}
