import { TRAITS } from '../core/definitions.ts';
import { InputError } from '../core/errors.ts';
import { randomStream } from '../core/random.ts';
import type { Scene } from '../scene/index.ts';
import { type Dimension, type Place, someLevels, toDimensions, valuesAt } from './dimensions.ts';
import { lowest, sum, tidy } from './numbers.ts';
import { aimAt } from './search/aim.ts';
import { Search } from './search/search.ts';
import { Space } from './search/space.ts';
import { assertCount, Study } from './study.ts';
import { totalsOf } from './tally.ts';
import { aimsOf } from './tune-aims.ts';
import { tunedParams } from './tuned-params.ts';
import { TuningRuns, type ValidationTrial } from './tuning-runs.ts';
import type { TuneOptions, TuneResult } from './types.ts';

/** Hitting a rate takes more runs than climbing to the highest. */
export const DEFAULT_SEARCH_RUNS = { target: 12_000, maximize: 4000 };
export const DEFAULT_VALIDATION_RUNS = 1000;
/** Values of each range that are laid on the level before the first run. Each may need a bake. */
const LEVELS_CHECKED = 11;
const CURVE_LEVELS = 21;
const CALIBRATION_RUNS = 100;
const WORST_FIRST = ['unreachable', 'missed', 'unconfirmed', 'reached'] as const;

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
  const aims = aimsOf(study, options);
  const [{ target }] = aims;
  const { maxRuns = DEFAULT_SEARCH_RUNS[target === null ? 'maximize' : 'target'] } = options;
  const team = aims[0].isTeam ? aims[0].name : study.contenders(study.scenes[0])[0];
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

  const tuning = new TuningRuns(study, dimensions, aims, options.details === true);
  const calibration = aims.every(({ isTeam }) => isTeam) ? 0 : Math.min(CALIBRATION_RUNS, Math.floor(runs / 4));
  if (calibration > 0) await tuning.calibrate(space.sample(calibration, randomStream(study.seed, 'calibrate')));
  const targets = target === null ? null : aims.map((aim) => aim.toRate(aim.target as number));
  const search = new Search({
    space,
    scenes: sceneCount,
    targets,
    seed: study.seed,
    allows: (place) => tuning.allows(place),
    measure: (visits) => tuning.measure(visits),
  });
  const begin = (place: Place): ValidationTrial => tuning.begin(place);
  async function climb(): Promise<{ trial: ValidationTrial; verdicts: null[] }> {
    await search.start(runs - calibration);
    const trial = begin(search.best);
    await trial.extend(validationRuns);
    return { trial, verdicts: [null] };
  }
  const { trial, verdicts } = await (targets
    ? aimAt({ search, targets, runs: runs - calibration, validationRuns, begin })
    : climb());
  const { place, firstSeed } = trial;
  const best = valuesAt(dimensions, place);
  tuning.finish();

  const { validation, scenes: each } = study.pool((some) => {
    const { runs: ended, timeouts, teams } = totalsOf(trial.tallies.pick(some));
    const { scene, sceneHash } = study.cite(some);
    return { scene, sceneHash, validation: { runs: ended, timeouts, ...teams[team], firstSeed } };
  });
  const validated = totalsOf(trial.tallies.all);
  const merit = (scene: Scene): number => {
    const totals = totalsOf([trial.tallies.of(scene)]);
    const rates = aims.map((aim) => aim.toRate(aim.figureIn(totals).mean ?? aim.toValue(0)));
    return targets ? -Math.max(...rates.map((rate, at) => Math.abs(rate - targets[at]))) : rates[0];
  };
  const { failed, failures } = totalsOf(tuning.tallies.all);
  return {
    kind: 'tune',
    ...study.cite(study.scenes),
    team,
    target: aims[0].isTeam ? target : null,
    aims: aims.map((aim, at) => {
      const { name, isTeam, tolerance } = aim;
      return { name, isTeam, target: aim.target, tolerance, ...aim.figureIn(validated), verdict: verdicts[at] };
    }),
    ...(validated.metrics && { metrics: validated.metrics }),
    budget: budget ?? null,
    best,
    params: tunedParams(study.scenes, best, study.plugins),
    runsUsed: (firstSeed - study.seed) * sceneCount,
    validation,
    verdict: WORST_FIRST.find((worst) => verdicts.some((verdict) => verdict === worst)) ?? null,
    worstScene: each ? study.label(lowest(study.scenes, merit)) : null,
    history: tuning.history.filter((round) => round.runs <= (firstSeed - study.seed) * sceneCount),
    curves: dimensions.map((dimension, index) => ({
      path: dimension.path,
      points: someLevels(dimension, CURVE_LEVELS).map((level) => ({
        value: dimension.levels[level],
        winRate: aims[0].toValue(search.meansAt(place.with(index, level))[0]),
      })),
    })),
    failed,
    failures,
    warnings: study.ground.warningsOf(study.scenes),
    ...(each && { scenes: each }),
    ...(options.details && { details: trial.details.all }),
  };
}
