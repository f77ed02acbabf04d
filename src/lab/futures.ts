import type { Scene } from '../scene/index.ts';
import type { Snapshot } from '../sim/index.ts';
import { assertCount, DEFAULT_RUNS, Study } from './study.ts';
import { Tally, totalsOf } from './tally.ts';
import type { FuturesOptions, Totals } from './types.ts';

/** The odds from one moment of a run of `scene`: plays on from the snapshot with one fresh seed after another. */
export async function futures(scene: Scene, from: Snapshot, options: FuturesOptions = {}): Promise<Totals> {
  const { runs = DEFAULT_RUNS } = options;
  const study = new Study(scene, options);
  assertCount('runs', runs);
  study.plan(runs, runs);
  study.check({});
  const tally = new Tally(study.contenders(scene), scene.name);
  for await (const [, row] of study.rows([{ scene, overrides: {}, firstSeed: study.seed, count: runs, from }])) {
    tally.add(row.outcome);
  }
  return totalsOf([tally]);
}
