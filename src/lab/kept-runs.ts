import type { Overrides } from '../core/commands.ts';
import type { Scene } from '../scene/index.ts';
import { type BaseRun, marginsOf } from './baseline.ts';
import { Recent } from './recent.ts';
import { isFailure, type Job, type Outcome, type Runner } from './runner.ts';

/** A forecast's two sides, and the variant of the one before. */
const MOST_SCENES = 3;
/** Of one scene. A run's result is mostly a row for each agent, so rows are what bounds the memory. */
const MOST_ROWS = 40_000;

interface Kept {
  bySeed: Map<number, Outcome>;
  rows: number;
}

const slimmed = (run: BaseRun): BaseRun => ({ ...run, margins: marginsOf(run), agents: [], seen: undefined });
const isWhole = (outcome: Outcome): boolean => isFailure(outcome) || outcome.seen !== undefined;

/** A runner for forecasts, which plays no seed of the last few scenes twice. Only a profiled run keeps its agents. */
export class KeptRuns implements Runner {
  readonly size: number;
  readonly bake: Runner['bake'];
  readonly #runner: Runner;
  readonly #scenes = new Recent<Kept>(MOST_SCENES);

  constructor(runner: Runner) {
    this.#runner = runner;
    this.size = runner.size;
    this.bake = runner.bake;
  }

  #keptOf(scene: Scene, overrides: Overrides): Kept {
    const key = JSON.stringify([scene.hash, scene.overrides, overrides]);
    return this.#scenes.get(key) ?? this.#scenes.set(key, { bySeed: new Map(), rows: 0 });
  }

  outcomesOf(scene: Scene): Outcome[] {
    return [...this.#keptOf(scene, {}).bySeed.values()];
  }

  async run(job: Job, signal?: AbortSignal): Promise<Outcome[]> {
    const kept = this.#keptOf(job.scene, job.overrides);
    const known: Outcome[] = [];
    while (known.length < job.count) {
      const outcome = kept.bySeed.get(job.firstSeed + known.length);
      if (!outcome || (job.watch && !isWhole(outcome))) break;
      known.push(outcome);
    }
    if (known.length === job.count) return known;
    const rest = { ...job, firstSeed: job.firstSeed + known.length, count: job.count - known.length };
    const played = await this.#runner.run(rest, signal);
    for (const outcome of played) {
      const staysWhole = isFailure(outcome) || (job.watch && kept.rows < MOST_ROWS);
      if (staysWhole) kept.rows += job.scene.agents.length;
      kept.bySeed.set(outcome.seed, staysWhole ? outcome : slimmed(outcome));
    }
    return [...known, ...played];
  }

  close(): Promise<void> {
    return this.#runner.close();
  }
}
