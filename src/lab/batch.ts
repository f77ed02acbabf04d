import { InputError } from '../core/errors.ts';
import type { Scene } from '../scene/index.ts';
import { detailsFor } from './detail.ts';
import { checkExpectation, judge } from './expectations.ts';
import { wholeEvents } from './find.ts';
import { wilson, Z_95 } from './intervals.ts';
import { MatchTally } from './match-tally.ts';
import { figureOf } from './metrics.ts';
import { sum } from './numbers.ts';
import { readRun } from './read-csv.ts';
import { isFailure } from './runner.ts';
import { assertCount, DEFAULT_RUNS, Study } from './study.ts';
import { type Tally, talliesFor, totalsOf } from './tally.ts';
import type { BatchOptions, BatchResult } from './types.ts';

/** Precision is judged only after whole blocks, so that where a batch stops does not depend on its workers. */
const PRECISION_BLOCK = 100;
const NEVER_MOMENTS = 100;
const FINEST_PRECISION = 0.0005;

function runsForPrecision(precision: number, rate: number): number {
  const runs = (Z_95 * Z_95 * rate * (1 - rate)) / (precision * precision);
  return Math.max(1, Math.ceil(runs / PRECISION_BLOCK)) * PRECISION_BLOCK;
}

function isPrecise(tally: Tally, precision: number): boolean {
  const intervals = [...tally.wins.values()].map((wins) => wilson(wins, tally.runs));
  for (const metric of tally.metrics.values()) {
    // A number has a unit of its own, and a rate that no run has would never be done.
    if (metric.isRate && metric.mean.count > 0) intervals.push(figureOf([metric]).interval);
  }
  return tally.runs > 0 && intervals.every(([low, high]) => (high - low) / 2 <= precision);
}

/** Runs each scene on consecutive seeds and counts the wins. */
export async function batch(scenes: Scene | Scene[], options: BatchOptions = {}): Promise<BatchResult> {
  const { precision } = options;
  const never = [options.never ?? []].flat();
  const searches = [...never.map((where) => ({ where, keep: NEVER_MOMENTS })), ...wholeEvents(options.events)];
  const study = new Study(scenes, options, { searches });
  const forbidden = never.map(() => new MatchTally(NEVER_MOMENTS));
  if (precision !== undefined && !(precision >= FINEST_PRECISION && precision <= 0.5)) {
    throw new InputError(`precision must be from ${FINEST_PRECISION} to 0.5, not ${precision}.`);
  }
  // An even fight needs the most; twice that leaves room for runs that throw.
  const runs = options.runs ?? (precision ? 2 * runsForPrecision(precision, 0.5) : DEFAULT_RUNS);
  assertCount('runs', runs);
  study.plan(runs * study.scenes.length, runs);
  study.check({});
  const expect = (options.expect ?? []).map((expectation) => checkExpectation(study, expectation));

  const tallies = talliesFor(study);
  const details = detailsFor(study);
  const tried = (tally: Tally): number => tally.runs + tally.failed;
  const isFinished = (tally: Tally): boolean =>
    tried(tally) === runs || (!!precision && tried(tally) % PRECISION_BLOCK === 0 && isPrecise(tally, precision));
  const foreseen = (tally: Tally): number => {
    if (!precision || isFinished(tally)) return precision ? tried(tally) : runs;
    const needs = [...tally.wins.values()].map((wins) => runsForPrecision(precision, (wins + 2) / (tally.runs + 4)));
    return Math.min(runs, Math.max(tried(tally) + PRECISION_BLOCK, ...needs));
  };
  const foresee = (): void => {
    study.total = sum(tallies.all.map(foreseen));
  };

  for await (const record of options.done ?? []) {
    const scene = study.scenes.find((candidate) => !isFinished(tallies.of(candidate)));
    if (!scene) throw new InputError('Cannot resume: the file already holds more runs than this batch has.');
    if (searches.length > 0) throw new InputError('Cannot resume: the events of the earlier runs are not in the file.');
    const outcome = readRun(record, scene, study.seed + tried(tallies.of(scene)), options.doneVersion, study.metrics);
    tallies.of(scene).add(outcome);
    if (options.details && record.agents) details.of(scene).add({ scene, values: {}, outcome });
  }
  foresee();
  study.advance(sum(tallies.all.map(tried)));

  for (const scene of study.scenes) {
    const tally = tallies.of(scene);
    if (isFinished(tally)) continue;
    const rest = { scene, overrides: {}, firstSeed: study.seed + tried(tally), count: runs - tried(tally) };
    for await (const [, row] of study.rows([rest])) {
      tally.add(row.outcome);
      const found = isFailure(row.outcome) ? undefined : row.outcome.seen?.found;
      if (found) for (const [index, matches] of forbidden.entries()) matches.add(study.label(scene), found[index]);
      if (options.details) details.of(scene).add(row);
      if (tried(tally) % PRECISION_BLOCK === 0) foresee();
      if (isFinished(tally)) break;
    }
  }
  foresee();
  study.advance(0);

  const result = study.pool<BatchResult>((some) => ({
    kind: 'batch',
    ...study.cite(some),
    ...totalsOf(tallies.pick(some)),
  }));
  if (precision) result.precision = { asked: precision, reached: tallies.all.every((t) => isPrecise(t, precision)) };
  Object.assign(result, judge(result, expect));
  if (never.length > 0) {
    result.never = forbidden
      .map((matches, index) => matches.totals(never[index]))
      .map((each) => ({ ...each, met: each.matches === 0 }));
  }
  if (options.details) result.details = details.all;
  return result;
}
