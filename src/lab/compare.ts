import type { Overrides } from '../core/commands.ts';
import { InputError } from '../core/errors.ts';
import { mapValues } from '../core/records.ts';
import { listParams, type Scene } from '../scene/index.ts';
import { detailsFor } from './detail.ts';
import { metricDifferenceOf } from './metrics.ts';
import { sum } from './numbers.ts';
import { countsIn, differencesOf, FLIPS_KEPT, Pairs, runPairs } from './pairs.ts';
import { PerScene } from './per-scene.ts';
import { assertCount, DEFAULT_RUNS, Study } from './study.ts';
import { talliesFor, totalsOf } from './tally.ts';
import type { CompareOptions, CompareResult } from './types.ts';

const SIDES = ['base', 'variant'] as const;

export const CHANGED_TWICE = 'is changed twice. A comparison has one variant; a sweep tries several values.';

function baseValues(study: Study, scenes: Scene[], paths: string[]): CompareResult['without'] {
  const listed = scenes.map(
    (scene) => new Map(listParams(scene, study.plugins).map(({ path, value }) => [path, value])),
  );
  return Object.fromEntries(
    paths.map((path) => {
      const [value, ...others] = new Set(listed.map((values) => values.get(study.canonical(path)) ?? null));
      return [path, others.length === 0 ? value : null];
    }),
  );
}

/** Runs each scene and a variant of it on the same seeds. */
export async function compare(scenes: Scene | Scene[], options: CompareOptions): Promise<CompareResult> {
  const { runs = DEFAULT_RUNS, profile = true } = options;
  const study = new Study(scenes, options, { profile });
  assertCount('runs', runs);
  study.plan(2 * runs * study.scenes.length, runs);
  if (Object.keys(options.variant).length === 0) throw new InputError('A comparison needs a value to change.');
  study.check({});
  study.refuseRepeats(Object.keys(options.variant), CHANGED_TWICE);
  study.check(options.variant);

  const variant = study.typed(options.variant);
  await study.ground.check(variant);
  const sides = SIDES.map((group) => ({
    group,
    values: group === 'base' ? ({} as Overrides) : variant,
    tallies: talliesFor(study),
    details: detailsFor(study, group),
  }));
  const pairs = new PerScene(study.scenes, (scene) => new Pairs(study.contenders(scene), study.label(scene)));

  for (const scene of study.scenes) {
    const whole = { scene, overrides: {}, firstSeed: study.seed, count: runs };
    for await (const block of runPairs(study, whole, (job) => ({ ...job, overrides: variant }))) {
      for (const pair of block) {
        pairs.of(scene).add(pair[0], pair[1]);
        for (const [index, { group, values, tallies, details }] of sides.entries()) {
          const row = { scene, group, values, outcome: pair[index] };
          if (countsIn(pair, row.outcome)) {
            tallies.of(scene).add(row.outcome);
            if (options.details) details.of(scene).add(row);
          }
          await study.emit(row);
        }
      }
    }
  }

  const result = study.pool<CompareResult>((some) => {
    const [base, changed] = sides.map(({ values, tallies }) => ({
      kind: 'batch' as const,
      ...study.cite(some, values),
      ...totalsOf(tallies.pick(some)),
    }));
    const picked = pairs.pick(some);
    return {
      kind: 'compare',
      ...study.cite(some),
      with: variant,
      without: baseValues(study, some, Object.keys(variant)),
      base,
      variant: changed,
      pairs: sum(picked.map(({ count }) => count)),
      teams: differencesOf(picked),
      ...(base.metrics && {
        metrics: mapValues(base.metrics, ({ kind }, name) =>
          metricDifferenceOf(
            picked.map(({ metrics }) => metrics),
            name,
            kind === 'rate' && changed.metrics?.[name].kind === kind,
          ),
        ),
      }),
      ...(profile && some.length === 1 && { behaviour: picked[0].profiles.changes() }),
      flips: sum(picked.map(({ flips }) => flips)),
      flipped: picked.flatMap(({ flipped }) => flipped).slice(0, FLIPS_KEPT),
      failed: base.failed + changed.failed,
      warnings: study.ground.warningsOf(some),
    };
  });
  if (options.details) result.details = study.scenes.flatMap((scene) => sides.map((side) => side.details.of(scene)));
  return result;
}
