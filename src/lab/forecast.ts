import type { Scene } from '../scene/index.ts';
import { Z_WATCHED } from './intervals.ts';
import { differencesOf, Pairs, runPairs } from './pairs.ts';
import type { BehaviourChange } from './profile-changes.ts';
import { assertCount, Study } from './study.ts';
import { Tally, totalsOf } from './tally.ts';
import type { LabOptions, TeamDifference, Totals } from './types.ts';

export interface ForecastUpdate {
  pairs: number;
  before: Totals;
  after: Totals;
  teams: Record<string, TeamDifference>;
  /** With `profile`: what has clearly changed in what each role does. */
  behaviour: BehaviourChange[];
}

export interface ForecastOptions extends Pick<LabOptions, 'seed' | 'runner' | 'plugins' | 'signal'> {
  runs: number;
  profile?: boolean;
}

/** For the changes in behaviour, reading them at every update costs about as much as this many separate questions. */
const LOOKS = 10;

/**
 * A paired comparison that yields as it goes. Its intervals are wider than those of `compare`, so that someone who
 * watches every update is misled no more often.
 */
export async function* forecast(before: Scene, after: Scene, options: ForecastOptions): AsyncGenerator<ForecastUpdate> {
  const study = new Study([before, after], options, { profile: options.profile });
  assertCount('runs', options.runs);
  study.plan(2 * options.runs, options.runs);
  study.check({});
  const pairs = new Pairs(after, after.name);
  const [was, is] = [before, after].map((scene) => new Tally(scene, scene.name));
  const whole = { scene: before, overrides: {}, firstSeed: study.seed, count: options.runs };
  for await (const block of runPairs(study, whole, (job) => ({ ...job, scene: after }))) {
    for (const [base, variant] of block) {
      pairs.add(base, variant);
      was.add(base);
      is.add(variant);
    }
    yield {
      pairs: pairs.count,
      before: totalsOf([was]),
      after: totalsOf([is]),
      teams: differencesOf([pairs], Z_WATCHED),
      behaviour: pairs.profiles.changes(LOOKS),
    };
  }
}

/** Plays the runs that a forecast from this scene will ask for, for a runner that remembers them. */
export async function playBaseline(scene: Scene, options: ForecastOptions): Promise<void> {
  const study = new Study(scene, options, { profile: options.profile });
  study.plan(options.runs, options.runs);
  study.check({});
  for await (const _ of study.run(study.split([{ scene, overrides: {}, firstSeed: study.seed, count: options.runs }])));
}
