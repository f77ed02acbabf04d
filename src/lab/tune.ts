import { TRAITS } from '../core/definitions.ts';
import { InputError } from '../core/errors.ts';
import type { Scene } from '../scene/index.ts';
import { detailsFor } from './detail.ts';
import { type Dimension, someLevels, toDimensions, valuesAt } from './dimensions.ts';
import { rateOf } from './intervals.ts';
import { lowest, sum, tidy } from './numbers.ts';
import { isFailure } from './runner.ts';
import { NEAR, optimise, type Visit } from './search/optimise.ts';
import { Space } from './search/space.ts';
import type { Evidence } from './search/surface.ts';
import { assertCount, Study } from './study.ts';
import { talliesFor, totalsOf } from './tally.ts';
import type { TuneOptions, TuneResult, Validation } from './types.ts';

/** Hitting a rate takes more runs than climbing to the highest. */
const DEFAULT_SEARCH_RUNS = { target: 12_000, maximize: 4000 };
const DEFAULT_VALIDATION_RUNS = 1000;
/** A validated rate this near the target has reached it. */
const TOLERANCE = 0.03;
const CURVE_LEVELS = 21;

function goalOf({ target, maximize }: TuneOptions): { name: string; target: number | null } {
  if (target && maximize === undefined) {
    if (target.rate >= 0 && target.rate <= 1) return { name: target.team, target: target.rate };
    throw new InputError(`The target must be a rate from 0 to 1, such as 0.6, not ${target.rate}.`);
  }
  if (!target && maximize !== undefined) return { name: maximize, target: null };
  throw new InputError('Tuning needs either a target or a team to maximize, and not both.');
}

function isTraitPath(path: string): boolean {
  return TRAITS.some((trait) => path.toLowerCase().endsWith(`.${trait}`));
}

function spaceOf(dimensions: Dimension[], budget?: number): Space {
  const prices = dimensions.map(({ path, levels }) => levels.map((level) => (isTraitPath(path) ? Number(level) : 0)));
  if (budget === undefined) return new Space(prices);
  if (!dimensions.some(({ path }) => isTraitPath(path))) {
    throw new InputError(`A budget limits traits, but no varied path ends in ${TRAITS.join(', ')}.`);
  }
  const least = tidy(sum(prices.map((levels) => levels[0])));
  if (budget >= least) return new Space(prices, budget);
  throw new InputError(`The budget of ${budget} is below ${least}, the least that the varied traits add up to.`);
}

function verdictOf(target: number, { winRate, interval }: Validation, fitted: number): TuneResult['verdict'] {
  if (Math.abs(tidy(winRate - target)) <= TOLERANCE) return 'reached';
  // Fresh seeds must agree with the search: it fell short, and on the same side.
  const beyond = (fitted < target - NEAR && interval[1] < target) || (fitted > target + NEAR && interval[0] > target);
  return beyond ? 'unreachable' : 'missed';
}

/** Searches for the values that give a team a target win rate, or its highest, then tries them on unused seeds. */
export async function tune(scenes: Scene | Scene[], options: TuneOptions): Promise<TuneResult> {
  const { validationRuns = DEFAULT_VALIDATION_RUNS, budget } = options;
  const study = new Study(scenes, options);
  const { name, target } = goalOf(options);
  const { maxRuns = DEFAULT_SEARCH_RUNS[target === null ? 'maximize' : 'target'] } = options;
  const team = study.team(name);
  const sceneCount = study.scenes.length;
  assertCount('The most runs', maxRuns, sceneCount);
  assertCount('The validation runs', validationRuns);
  const runs = Math.floor(maxRuns / sceneCount);
  study.plan((runs + validationRuns) * sceneCount, runs + validationRuns);
  const dimensions = toDimensions(study, options.vary, true);
  for (const { levels } of dimensions) {
    if (levels.every((level) => typeof level === 'number')) levels.sort((a, b) => Number(a) - Number(b));
  }
  const space = spaceOf(dimensions, budget);

  const [searched, validated] = [talliesFor(study), talliesFor(study)];
  const history: TuneResult['history'] = [];
  let nextSeed = study.seed;

  async function measure(visits: Visit[]): Promise<Evidence[][]> {
    const jobs = visits.map(({ place, runs: count }) => {
      const block = { overrides: valuesAt(dimensions, place), firstSeed: nextSeed, count };
      nextSeed += count;
      return study.scenes.map((scene) => ({ scene, ...block, evidence: { wins: 0, runs: 0 } }));
    });
    const round = { wins: 0, runs: 0 };
    for await (const [{ evidence }, { scene, outcome }] of study.rows(jobs.flat(), 'search')) {
      searched.of(scene).add(outcome);
      if (isFailure(outcome)) continue;
      for (const count of [evidence, round]) {
        count.runs++;
        if (outcome.winner === team) count.wins++;
      }
    }
    const { winRate, interval } = rateOf(round.wins, round.runs);
    history.push({ runs: (nextSeed - study.seed) * sceneCount, winRate, interval });
    return jobs.map((each) => each.map(({ evidence }) => evidence));
  }

  const { place, fitted, rateAt } = await optimise({
    space,
    scenes: sceneCount,
    target,
    runs,
    seed: study.seed,
    measure,
  });
  const best = valuesAt(dimensions, place);

  const details = detailsFor(study, 'tuned');
  const fresh = study.scenes.map((scene) => ({ scene, overrides: best, firstSeed: nextSeed, count: validationRuns }));
  for await (const [, row] of study.rows(fresh, 'validation')) {
    validated.of(row.scene).add(row.outcome);
    if (options.details) details.of(row.scene).add(row);
  }

  const { validation, scenes: each } = study.pool((some) => {
    const totals = totalsOf(validated.pick(some));
    const { scene, sceneHash } = study.cite(some);
    return { scene, sceneHash, validation: { runs: totals.runs, ...totals.teams[team], firstSeed: nextSeed } };
  });
  const merit = ({ validation: { winRate } }: { validation: Validation }): number =>
    target === null ? winRate : -Math.abs(winRate - target);
  const { failed, failures } = totalsOf([...searched.all, ...validated.all]);
  return {
    kind: 'tune',
    ...study.cite(study.scenes),
    team,
    target,
    budget: budget ?? null,
    best,
    runsUsed: runs * sceneCount,
    validation,
    verdict: target === null ? null : validation.runs === 0 ? 'missed' : verdictOf(target, validation, fitted),
    worstScene: each ? lowest(each, merit).scene : null,
    history,
    curves: dimensions.map((dimension, index) => ({
      path: dimension.path,
      points: someLevels(dimension, CURVE_LEVELS).map((level) => ({
        value: dimension.levels[level],
        winRate: rateAt(place.with(index, level)),
      })),
    })),
    failed,
    failures,
    ...(each && { scenes: each }),
    ...(options.details && { details: details.all }),
  };
}
