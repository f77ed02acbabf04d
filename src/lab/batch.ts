import { InputError } from '../core/errors.ts';
import { matchName } from '../core/names.ts';
import type { Scene } from '../scene/index.ts';
import { readRun } from './csv.ts';
import { detailsFor } from './detail.ts';
import { wilson, Z_95 } from './intervals.ts';
import { sum } from './numbers.ts';
import { assertCount, DEFAULT_RUNS, Study, teamNames } from './study.ts';
import { type Tally, talliesFor, totalsOf } from './tally.ts';
import type { BatchOptions, BatchResult, Expectation } from './types.ts';

/** Precision is judged only after whole blocks, so that where a batch stops does not depend on its workers. */
const PRECISION_BLOCK = 100;
const FINEST_PRECISION = 0.0005;

function runsForPrecision(precision: number, rate: number): number {
  const runs = (Z_95 * Z_95 * rate * (1 - rate)) / (precision * precision);
  return Math.max(1, Math.ceil(runs / PRECISION_BLOCK)) * PRECISION_BLOCK;
}

function isPrecise(tally: Tally, precision: number): boolean {
  const intervals = [...tally.wins.values()].map((wins) => wilson(wins, tally.runs));
  return tally.runs > 0 && intervals.every(([low, high]) => (high - low) / 2 <= precision);
}

function checkExpectation(study: Study, { team, low, high }: Expectation): Expectation {
  if (!(low >= 0 && low <= high && high <= 1)) {
    throw new InputError(`The expected rate of "${team}" must run upward within 0 to 1, not ${low} to ${high}.`);
  }
  const home = study.scenes.find((scene) => matchName(team, teamNames(scene))) ?? study.scenes[0];
  return { team: study.team(team, [home]), low, high };
}

/** Runs each scene on consecutive seeds and counts the wins. */
export async function batch(scenes: Scene | Scene[], options: BatchOptions = {}): Promise<BatchResult> {
  const { precision } = options;
  const study = new Study(scenes, options);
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
    const outcome = readRun(record, scene, study.seed + tried(tallies.of(scene)), options.doneVersion);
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
  if (expect.length > 0) result.expectations = (result.scenes ?? [result]).flatMap((each) => judge(each, expect));
  if (options.details) result.details = details.all;
  return result;
}

/** Each scene must meet an expectation itself: a pool would let an easy map hide a hard one. */
function judge({ scene, teams, runs }: BatchResult, expect: Expectation[]): NonNullable<BatchResult['expectations']> {
  return expect
    .filter(({ team }) => Object.hasOwn(teams, team))
    .map(({ team, low, high }) => {
      const rate = teams[team];
      return { scene, team, low, high, ...rate, met: runs > 0 && rate.winRate >= low && rate.winRate <= high };
    });
}
