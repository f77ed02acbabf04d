import { InputError } from '../core/errors.ts';
import { detailsFor, type SceneDetail } from './detail.ts';
import { type Dimension, type Place, valuesAt } from './dimensions.ts';
import { rateOf } from './intervals.ts';
import type { PerScene } from './per-scene.ts';
import { isFailure } from './runner.ts';
import type { Trial } from './search/aim.ts';
import type { Visit } from './search/search.ts';
import { type Evidence, totalOf } from './search/surface.ts';
import type { Study } from './study.ts';
import { type Tally, talliesFor } from './tally.ts';
import type { Row, TuneResult } from './types.ts';

export interface ValidationTrial extends Trial {
  firstSeed: number;
  tallies: PerScene<Tally>;
  details: PerScene<SceneDetail>;
}

/** Plays what a search asks for, never on the same seed twice, and keeps the accounts. */
export class TuningRuns {
  readonly tallies: PerScene<Tally>;
  readonly history: TuneResult['history'] = [];
  readonly #study: Study;
  readonly #dimensions: Dimension[];
  readonly #team: string;
  readonly #withDetails: boolean;
  #seedsUsed = 0;

  constructor(study: Study, dimensions: Dimension[], team: string, withDetails: boolean) {
    this.tallies = talliesFor(study);
    this.#study = study;
    this.#dimensions = dimensions;
    this.#team = team;
    this.#withDetails = withDetails;
  }

  async allows(place: Place): Promise<boolean> {
    try {
      await this.#study.ground.check(valuesAt(this.#dimensions, place));
      return true;
    } catch (error) {
      if (error instanceof InputError) return false;
      throw error;
    }
  }

  async measure(visits: Visit[], group = 'search', onRow?: (row: Row) => void): Promise<Evidence[][]> {
    const study = this.#study;
    const jobs = visits.map(({ place, runs: count }) => {
      const block = { overrides: valuesAt(this.#dimensions, place), firstSeed: study.seed + this.#seedsUsed, count };
      this.#seedsUsed += count;
      return study.scenes.map((scene) => ({ scene, ...block, evidence: { wins: 0, runs: 0 } }));
    });
    for await (const [{ evidence }, row] of study.rows(jobs.flat(), group)) {
      this.tallies.of(row.scene).add(row.outcome);
      onRow?.(row);
      if (isFailure(row.outcome)) continue;
      evidence.runs++;
      if (row.outcome.winners.includes(this.#team)) evidence.wins++;
    }
    const evidence = jobs.map((each) => each.map((job) => job.evidence));
    const round = totalOf(evidence.flat());
    const { winRate, interval } = rateOf(round.wins, round.runs);
    this.history.push({ runs: this.#seedsUsed * study.scenes.length, winRate, interval });
    return evidence;
  }

  begin(place: Place): ValidationTrial {
    const [tallies, details] = [talliesFor(this.#study), detailsFor(this.#study, 'tuned')];
    const onRow = (row: Row): void => {
      tallies.of(row.scene).add(row.outcome);
      if (this.#withDetails) details.of(row.scene).add(row);
    };
    const extend = async (runs: number): Promise<Evidence[]> =>
      (await this.measure([{ place, runs }], 'validation', onRow))[0];
    return { place, firstSeed: this.#study.seed + this.#seedsUsed, tallies, details, extend };
  }

  /** Completes the progress of a search that stopped early. */
  finish(): void {
    this.#study.total = this.#seedsUsed * this.#study.scenes.length;
    this.#study.advance(0);
  }
}
