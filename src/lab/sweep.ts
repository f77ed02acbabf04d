import { InputError } from '../core/errors.ts';
import { randomStream } from '../core/random.ts';
import type { Scene } from '../scene/index.ts';
import { detailsFor } from './detail.ts';
import { MAX_POINTS, toDimensions, valuesAt } from './dimensions.ts';
import { Mean } from './means.ts';
import { numberOf } from './metrics.ts';
import { sum, times } from './numbers.ts';
import { PerScene } from './per-scene.ts';
import { rankGrid, rankMetric, rankSample } from './ranking.ts';
import { isFailure } from './runner.ts';
import { grid, spread } from './search/designs.ts';
import { assertCount, DEFAULT_RUNS, Study, teamNames } from './study.ts';
import { talliesFor, totalsOf } from './tally.ts';
import type { SweepOptions, SweepPoint, SweepResult } from './types.ts';

const MOST_FOLDS = 20;

/** Runs a batch at each point of a grid or of an even sample, and ranks the parameters by how much they matter. */
export async function sweep(scenes: Scene | Scene[], options: SweepOptions): Promise<SweepResult> {
  const { runs = DEFAULT_RUNS, sample } = options;
  const study = new Study(scenes, options);
  const sampled = sample !== undefined;
  assertCount('runs', runs);
  if (sampled) assertCount('sample', sample, 2, MAX_POINTS);
  const dimensions = toDimensions(study, options.vary, sampled);
  const sizes = dimensions.map(({ levels }) => levels.length);
  const count = sample ?? sizes.reduce((product, size) => product * size);
  if (count > MAX_POINTS) {
    throw new InputError(
      `That grid has ${sizes.join(' x ')} = ${count} points; the most is ${MAX_POINTS}. Take larger steps, or a sample.`,
    );
  }
  // A grid's points share seeds, so that neighbours differ only by the change. A sample's fit needs independent runs.
  const seedStride = sampled ? runs : 0;
  study.plan(count * runs * study.scenes.length, (count - 1) * seedStride + runs);

  const places = sampled ? spread(sizes, sample, randomStream(study.seed, 'sweep')) : grid(sizes);
  const foldCount = sampled ? 1 : Math.min(runs, MOST_FOLDS);
  const values = places.map((place) => valuesAt(dimensions, place));
  for (const overrides of values) study.check(overrides);
  const points = places.map((place, index) => ({
    place,
    overrides: values[index],
    firstSeed: study.seed + index * seedStride,
    tallies: talliesFor(study),
    // For each fold of seeds, the wins of each team and then the runs.
    folds: new PerScene(study.scenes, (scene) => times(foldCount, () => times(scene.teams.length + 1, () => 0))),
    metricFolds: new PerScene(study.scenes, () => study.metrics.map(() => times(foldCount, () => new Mean()))),
  }));
  for (const { overrides } of points) await study.ground.check(overrides);

  const details = detailsFor(study, 'all points');
  const jobs = study.scenes.flatMap((scene) => points.map((point) => ({ ...point, scene, count: runs })));
  for await (const [{ tallies, folds, metricFolds }, row] of study.rows(jobs)) {
    tallies.of(row.scene).add(row.outcome);
    if (options.details) details.of(row.scene).add(row);
    if (isFailure(row.outcome)) continue;
    const { seed, winners, seen } = row.outcome;
    for (const [index, name] of study.metrics.entries()) {
      const value = numberOf(seen?.metrics?.[name]);
      if (value !== null) metricFolds.of(row.scene)[index][seed % foldCount].add(value);
    }
    const fold = folds.of(row.scene)[seed % foldCount];
    fold[fold.length - 1]++;
    for (const winner of winners) fold[teamNames(row.scene).indexOf(winner)]++;
  }

  const result = study.pool<SweepResult>((some) => {
    const results = points.map(
      ({ overrides, firstSeed, tallies }): SweepPoint => ({
        kind: 'batch',
        values: overrides,
        ...study.cite(some, overrides),
        seed: firstSeed,
        ...totalsOf(tallies.pick(some)),
      }),
    );
    const ranking = [...new Set(some.flatMap((scene) => study.contenders(scene)))].map((team) => {
      const played = some.filter((scene) => study.contenders(scene).includes(team));
      const measured = points.map(({ place, folds }) => ({
        place,
        folds: times(foldCount, (fold) => ({
          wins: sum(played.map((scene) => folds.of(scene)[fold][teamNames(scene).indexOf(team)])),
          runs: sum(played.map((scene) => folds.of(scene)[fold][scene.teams.length])),
        })),
      }));
      return [team, (sampled ? rankSample : rankGrid)(dimensions, measured)] as const;
    });
    const metricRanking = study.metrics.map((name, index) => {
      const measured = points.map(({ place, metricFolds }) => ({
        place,
        folds: times(foldCount, (fold) =>
          metricFolds.pick(some).reduce((all, each) => all.merge(each[index][fold]), new Mean()),
        ),
      }));
      const isRate = results.every(({ metrics }) => metrics?.[name].kind === 'rate');
      return [name, rankMetric(sampled ? rankSample : rankGrid, dimensions, measured, isRate)] as const;
    });
    return {
      kind: 'sweep',
      ...study.cite(some),
      sampled,
      points: results,
      ranking: Object.fromEntries(ranking),
      ...(metricRanking.length > 0 && { metricRanking: Object.fromEntries(metricRanking) }),
      failed: sum(results.map(({ failed }) => failed)),
      warnings: study.ground.warningsOf(some),
    };
  });
  if (options.details) result.details = details.all;
  return result;
}
