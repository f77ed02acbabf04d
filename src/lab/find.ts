import type { Scene } from '../scene/index.ts';
import { MatchTally } from './match-tally.ts';
import { isFailure } from './runner.ts';
import { assertCount, DEFAULT_RUNS, Study } from './study.ts';
import { talliesFor, totalsOf } from './tally.ts';
import type { FindOptions, FindResult } from './types.ts';

const DEFAULT_MOMENTS = 10_000;
const MOST_MOMENTS = 1_000_000;

/** A search that hands every field of every match to `onRow`. */
export function wholeEvents(where: string | undefined): { where: string; keep: number; whole: true }[] {
  return where === undefined ? [] : [{ where, keep: Number.MAX_SAFE_INTEGER, whole: true }];
}

/** The moments, over consecutive seeds, at which an event matches. */
export async function find(scenes: Scene | Scene[], options: FindOptions): Promise<FindResult> {
  const { where, by = [], runs = DEFAULT_RUNS, limit = DEFAULT_MOMENTS } = options;
  assertCount('runs', runs);
  assertCount('limit', limit, 0, MOST_MOMENTS);
  const search = { where, by, keep: limit };
  const study = new Study(scenes, options, { searches: [search, ...wholeEvents(options.events)] });
  study.plan(runs * study.scenes.length, runs);
  study.check({});

  const tallies = talliesFor(study);
  const matches = new MatchTally(limit);
  const jobs = study.scenes.map((scene) => ({ scene, overrides: {}, firstSeed: study.seed, count: runs }));
  for await (const [{ scene }, { outcome }] of study.rows(jobs)) {
    tallies.of(scene).add(outcome);
    if (!isFailure(outcome) && outcome.seen?.found) matches.add(study.label(scene), outcome.seen.found[0]);
    // Later jobs need only count.
    if (matches.isFull) search.keep = 0;
  }
  study.questions?.refuseUnproved();
  const { runs: ended, failed, failures } = totalsOf(tallies.all);
  return {
    kind: 'find',
    ...study.cite(study.scenes),
    runs: ended,
    ...matches.totals(where),
    by,
    counts: matches.counts(),
    failed,
    failures,
  };
}
