import type { Scene } from '../scene/index.ts';
import { Baseline } from './baseline.ts';
import { KeptRuns } from './kept-runs.ts';
import { countsIn, Pairs, runPairs } from './pairs.ts';
import { type Ended, isFailure, type Job } from './runner.ts';
import { assertCount, contendersOf, Study } from './study.ts';
import { Tally, totalsOf } from './tally.ts';
import type { BehaviourChange, LabOptions, TeamDifference, Totals } from './types.ts';

export interface ForecastUpdate {
  pairs: number;
  /** Of all its runs, which may be more than the pairs. */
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
/** Behaviour is compared on the first pairs only: it needs fewer than the odds do, and a profiled run is slower. */
const PROFILED = 1000;

/** The sandbox's forecast goes on until every interval reaches no further than this to each side, or it has this many pairs. */
export const ENOUGH = { margin: 0.03, pairs: 5000 };
/** Runs played ahead. Many, once the user is tuning, since a well-known baseline leaves fewer pairs to play. */
export const BASELINE = { first: 1000, later: 12_000 };

export function isSharp({ interval: [low, high] }: TeamDifference, margin: number): boolean {
  return high - low <= 2 * margin;
}

export function isSettled({ teams, pairs }: ForecastUpdate): boolean {
  return pairs >= ENOUGH.pairs || Object.values(teams).every((team) => isSharp(team, ENOUGH.margin));
}

function planRuns(scenes: Scene[], options: ForecastOptions): { study: Study; wholes: Job[] } {
  const { runs, profile } = options;
  const study = new Study(scenes, options, { profile });
  assertCount('runs', runs);
  study.plan(scenes.length * runs, runs);
  study.check({});
  const first = { scene: scenes[0], overrides: {}, firstSeed: study.seed, count: Math.min(runs, PROFILED) };
  const rest = { ...first, firstSeed: study.seed + first.count, count: runs - first.count, watch: undefined };
  return { study, wholes: [first, rest] };
}

/**
 * A paired comparison that yields as it goes. Its intervals are wider than those of `compare`, so that someone who
 * watches every update is misled no more often. Every run of `before` that the runner has kept counts from the start.
 */
export async function* forecast(before: Scene, after: Scene, options: ForecastOptions): AsyncGenerator<ForecastUpdate> {
  const { study, wholes } = planRuns([before, after], options);
  const contenders = contendersOf(before, after);
  const pairs = new Pairs(contenders, after.name);
  const [was, is] = [before, after].map((scene) => new Tally(contenders, scene.name));
  const kept = options.runner instanceof KeptRuns ? options.runner.outcomesOf(before) : [];
  const counted = new Set(kept.map(({ seed }) => seed));
  for (const outcome of kept) was.add(outcome);
  const ended = kept.filter((outcome) => !isFailure(outcome)) as Ended[];
  const baselines = contenders.map((team) => new Baseline(team, ended));
  let behaviour: BehaviourChange[] = [];
  for (const whole of wholes) {
    for await (const block of runPairs(study, whole, (job) => ({ ...job, scene: after }))) {
      for (const pair of block) {
        const [base, variant] = pair;
        pairs.add(base, variant);
        if (countsIn(pair, variant)) is.add(variant);
        const isNew = !counted.has(base.seed);
        if (isNew && countsIn(pair, base)) was.add(base);
        if (isFailure(base) || isFailure(variant)) continue;
        for (const baseline of baselines) {
          if (isNew) baseline.addRun(base);
          baseline.addPair(base, variant);
        }
      }
      if (whole === wholes[0]) behaviour = pairs.profiles.changes(LOOKS);
      const teams = Object.fromEntries(contenders.map((team, index) => [team, baselines[index].difference()]));
      yield { pairs: pairs.count, before: totalsOf([was]), after: totalsOf([is]), teams, behaviour };
    }
  }
}

/** Plays the runs that a forecast from this scene will draw on, for a runner that keeps them. */
export async function playBaseline(scene: Scene, options: ForecastOptions): Promise<void> {
  const { study, wholes } = planRuns([scene], options);
  for await (const _ of study.run(study.split(wholes)));
}
