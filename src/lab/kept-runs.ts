import type { Scene } from '../scene/index.ts';
import { Recent } from './recent.ts';
import type { Job, Outcome, Runner } from './runner.ts';

/** A forecast's two sides, and the variant of the one before. */
const MOST_SCENES = 3;
/** Of one scene. A run's result is mostly a row for each agent, so rows are what bounds the memory. */
const MOST_ROWS = 40_000;

/** The source's text counts beside its hash, since the order of its teams changes a run. */
const keyOf = (scene: Scene, { overrides, watch }: Job): string =>
  JSON.stringify([scene.hash, scene.source, scene.overrides, overrides, watch]);

/** A runner that keeps the outcomes of the last few scenes, and plays none of their seeds twice. */
export function rememberRuns(runner: Runner): Runner {
  const scenes = new Recent<Map<number, Outcome>>(MOST_SCENES);
  async function run(job: Job, signal?: AbortSignal): Promise<Outcome[]> {
    if (job.from) return runner.run(job, signal);
    const key = keyOf(job.scene, job);
    const known = scenes.get(key) ?? scenes.set(key, new Map());
    const kept: Outcome[] = [];
    while (kept.length < job.count && known.has(job.firstSeed + kept.length))
      kept.push(known.get(job.firstSeed + kept.length) as Outcome);
    if (kept.length === job.count) return kept;
    const rest = { ...job, firstSeed: job.firstSeed + kept.length, count: job.count - kept.length };
    const played = await runner.run(rest, signal);
    for (const outcome of played)
      if (known.size * job.scene.agents.length < MOST_ROWS) known.set(outcome.seed, outcome);
    return [...kept, ...played];
  }
  return { size: runner.size, bake: runner.bake, run, close: () => runner.close() };
}
