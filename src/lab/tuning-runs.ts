import { InputError } from '../core/errors.ts';
import { detailsFor, type SceneDetail } from './detail.ts';
import { type Dimension, type Place, valuesAt } from './dimensions.ts';
import { rateOf } from './intervals.ts';
import type { MetricTally } from './metrics.ts';
import type { PerScene } from './per-scene.ts';
import { isFailure, type Row } from './runner.ts';
import type { Trial } from './search/aim.ts';
import type { Visit } from './search/search.ts';
import { type Evidence, totalOf } from './search/surface.ts';
import type { Study } from './study.ts';
import { Tally, talliesFor, totalsOf } from './tally.ts';
import type { Aim } from './tune-aims.ts';
import type { Interval, TuneResult } from './types.ts';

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
  readonly #aims: Aim[];
  readonly #withDetails: boolean;
  #seedsUsed = 0;

  constructor(study: Study, dimensions: Dimension[], aims: Aim[], withDetails: boolean) {
    this.tallies = talliesFor(study);
    this.#study = study;
    this.#dimensions = dimensions;
    this.#aims = aims;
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
    const [study, aims] = [this.#study, this.#aims];
    const jobs = visits.map(({ place, runs: count }) => {
      const block = { overrides: valuesAt(this.#dimensions, place), firstSeed: study.seed + this.#seedsUsed, count };
      this.#seedsUsed += count;
      return study.scenes.map((scene) => ({ scene, ...block, evidence: aims.map(() => ({ wins: 0, runs: 0 })) }));
    });
    for await (const [{ evidence }, row] of study.rows(jobs.flat(), group)) {
      this.tallies.of(row.scene).add(row.outcome);
      onRow?.(row);
      if (isFailure(row.outcome)) continue;
      for (const [index, aim] of aims.entries()) {
        const rate = aim.rateIn(row.outcome);
        if (rate === null) continue;
        evidence[index].runs++;
        evidence[index].wins += rate;
      }
    }
    const evidence = jobs.map((each) => aims.flatMap((_, aim) => each.map((job) => job.evidence[aim])));
    const round = totalOf(jobs.flat().map((job) => job.evidence[0]));
    const { winRate, interval } = rateOf(Math.max(0, Math.min(round.runs, round.wins)), round.runs);
    const [value, low, high] = [winRate, ...interval].map((rate) => aims[0].toValue(rate));
    this.history.push({ runs: this.#seedsUsed * study.scenes.length, winRate: value, interval: [low, high] });
    return evidence;
  }

  /** Learns the scale of each metric that is aimed at, from one run at each of these places. */
  async calibrate(places: Place[]): Promise<void> {
    const allowed: Place[] = [];
    for (const place of places) if (await this.allows(place)) allowed.push(place);
    const pooled = new Tally([], '', this.#study.metrics);
    await this.measure(
      allowed.map((place) => ({ place, runs: 1 })),
      'search',
      ({ outcome }) => pooled.add(outcome),
    );
    this.history.pop();
    for (const aim of this.#aims) if (!aim.isTeam) aim.calibrate(pooled.metrics.get(aim.name) as MetricTally);
  }

  begin(place: Place): ValidationTrial {
    const [tallies, details] = [talliesFor(this.#study), detailsFor(this.#study, 'tuned')];
    const onRow = (row: Row): void => {
      tallies.of(row.scene).add(row.outcome);
      if (this.#withDetails) details.of(row.scene).add(row);
    };
    const extend = async (runs: number): Promise<Evidence[]> =>
      (await this.measure([{ place, runs }], 'validation', onRow))[0];
    const intervals = (): Interval[] => this.#aims.map((aim) => aim.rateIntervalIn(totalsOf(tallies.all)));
    return { place, firstSeed: this.#study.seed + this.#seedsUsed, tallies, details, extend, intervals };
  }

  /** Completes the progress of a search that stopped early. */
  finish(): void {
    this.#study.total = this.#seedsUsed * this.#study.scenes.length;
    this.#study.advance(0);
  }
}
