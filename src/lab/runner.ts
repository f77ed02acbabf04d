import type { Overrides } from '../core/commands.ts';
import type { RunResult } from '../core/views.ts';
import type { Scene } from '../scene/index.ts';
import type { Snapshot } from '../sim/index.ts';
import type { Seen, Watch } from './ask/watch.ts';
import type { Bake } from './bake-once.ts';
import type { LeftOutRule } from './explain/without-rule.ts';

/** A block of runs, as plain data. */
export interface Job {
  scene: Scene;
  /** Applied on top of the scene's own. */
  overrides: Overrides;
  firstSeed: number;
  count: number;
  /** Makes each run a future: this state, reseeded and played to the end. */
  from?: Snapshot;
  /** The same, from a tick of the run with this seed. The worker plays up to there itself. */
  fork?: { seed: number; tick: number };
  without?: LeftOutRule;
  /** What to report of each run, beside its result. */
  watch?: Watch;
}

export interface RunFailure {
  seed: number;
  error: string;
}

export type Ended = RunResult & { seen?: Seen };
export type Outcome = Ended | RunFailure;

/** One run, with the scene and the varied values that it belongs to. */
export interface Row {
  scene: Scene;
  /** `base` or `variant` in a comparison; `search` or `validation` in a tuning. */
  group?: string;
  values: Overrides;
  outcome: Outcome;
}

export function isFailure(outcome: object): outcome is RunFailure {
  return 'error' in outcome;
}

/** Where runs happen: this thread, a pool of workers, or other machines. */
export interface Runner {
  /** Jobs that it can work on at once. The lab keeps about twice as many under way. */
  readonly size: number;
  /** Its own way to bake, so that a level which the lab checks first is not baked twice. */
  readonly bake?: Bake;
  /** One outcome a seed, in order. Rejects if the job cannot run at all, or with the signal's reason. */
  run(job: Job, signal?: AbortSignal): Promise<Outcome[]>;
  /** Ends its workers. The lab never closes a runner that it was given. */
  close(): Promise<void>;
}

/** Without whatever else a caller has put on it. */
export function plainJob({ scene, overrides, firstSeed, count, from, fork, without, watch }: Job): Job {
  return { scene, overrides, firstSeed, count, from, fork, without, watch };
}
