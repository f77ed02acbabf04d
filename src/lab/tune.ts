import { TRAITS } from '../core/definitions.ts';
import { InputError } from '../core/errors.ts';
import type { Scene } from '../scene/index.ts';
import { type Dimension, type Place, someLevels, toDimensions, valuesAt } from './dimensions.ts';
import { lowest, sum, tidy } from './numbers.ts';
import { aimAt } from './search/aim.ts';
import { Search } from './search/search.ts';
import { Space } from './search/space.ts';
import { assertCount, Study } from './study.ts';
import { totalsOf } from './tally.ts';
import { tunedParams } from './tuned-params.ts';
import { TuningRuns, type ValidationTrial } from './tuning-runs.ts';
import type { TuneOptions, TuneResult, Validation } from './types.ts';

/** Hitting a rate takes more runs than climbing to the highest. */
const DEFAULT_SEARCH_RUNS = { target: 12_000, maximize: 4000 };
const DEFAULT_VALIDATION_RUNS = 1000;
/** Values of each range that are laid on the level before the first run. Each may need a bake. */
const LEVELS_CHECKED = 11;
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

/** Refuses a range that leaves the ground. What this misses, the search passes over when it gets there. */
async function checkRanges(study: Study, dimensions: Dimension[]): Promise<void> {
  for (const dimension of dimensions) {
    const others = valuesAt(
      dimensions,
      dimensions.map(() => 0),
    );
    for (const level of someLevels(dimension, LEVELS_CHECKED)) {
      await study.ground.check({ ...others, [dimension.path]: dimension.levels[level] });
    }
  }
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

  await checkRanges(study, dimensions);

  const tuning = new TuningRuns(study, dimensions, team, options.details === true);
  const search = new Search({
    space,
    scenes: sceneCount,
    target,
    seed: study.seed,
    allows: (place) => tuning.allows(place),
    measure: (visits) => tuning.measure(visits),
  });
  const begin = (place: Place): ValidationTrial => tuning.begin(place);
  async function climb(): Promise<{ trial: ValidationTrial; verdict: null }> {
    await search.start(runs);
    const trial = begin(search.best);
    await trial.extend(validationRuns);
    return { trial, verdict: null };
  }
  const { trial, verdict } = await (target === null ? climb() : aimAt({ search, target, runs, validationRuns, begin }));
  const { place, firstSeed } = trial;
  const best = valuesAt(dimensions, place);
  tuning.finish();

  const { validation, scenes: each } = study.pool((some) => {
    const { runs: ended, timeouts, teams } = totalsOf(trial.tallies.pick(some));
    const { scene, sceneHash } = study.cite(some);
    return { scene, sceneHash, validation: { runs: ended, timeouts, ...teams[team], firstSeed } };
  });
  const merit = ({ validation: { winRate } }: { validation: Validation }): number =>
    target === null ? winRate : -Math.abs(winRate - target);
  const { failed, failures } = totalsOf(tuning.tallies.all);
  return {
    kind: 'tune',
    ...study.cite(study.scenes),
    team,
    target,
    budget: budget ?? null,
    best,
    params: tunedParams(study.scenes, best, study.plugins),
    runsUsed: (firstSeed - study.seed) * sceneCount,
    validation,
    verdict,
    worstScene: each ? lowest(each, merit).scene : null,
    history: tuning.history.filter((round) => round.runs <= (firstSeed - study.seed) * sceneCount),
    curves: dimensions.map((dimension, index) => ({
      path: dimension.path,
      points: someLevels(dimension, CURVE_LEVELS).map((level) => ({
        value: dimension.levels[level],
        winRate: search.rateAt(place.with(index, level)),
      })),
    })),
    failed,
    failures,
    warnings: study.ground.warningsOf(study.scenes),
    ...(each && { scenes: each }),
    ...(options.details && { details: trial.details.all }),
  };
}
