import type { Plugin } from '../../api/plugin.ts';
import type { LevelGeometry } from '../../core/geometry.ts';
import type { Runner } from '../../lab/runner.ts';
import type { Level } from '../../level/level.ts';
import type { Scene } from '../../scene/index.ts';
import { bakeInWorker } from '../bake.ts';
import { createWorkerRunner } from './worker-runner.ts';

/** What the sandbox hands to each part of the lab. */
export interface LabHost {
  scene: Scene;
  /** Saves baking it again. */
  level?: Level;
  plugins?: Plugin[];
  pluginUrls?: string[];
}

const baked = new WeakMap<LevelGeometry, Level>();
let runner: Runner | undefined;
let idleWork = new AbortController();

/** For work that nobody is waiting for, which stops as soon as anything else asks for the workers. */
export const untilWanted = (): AbortSignal => idleWork.signal;

const jobsUnderWay = new Set<{ signal?: AbortSignal }>();

export const areWorkersBusy = (): boolean => [...jobsUnderWay].some(({ signal }) => !signal?.aborted);

function tracked(workers: Runner): Runner {
  return {
    ...workers,
    run(job, signal) {
      const entry = { signal };
      jobsUnderWay.add(entry);
      return workers.run(job, signal).finally(() => jobsUnderWay.delete(entry));
    },
  };
}

/** The options that run a study on the page's one set of workers. A page's plugins never change. */
export function onWorkers({ scene, level, plugins, pluginUrls }: LabHost): { runner: Runner; plugins?: Plugin[] } {
  idleWork.abort();
  idleWork = new AbortController();
  if (level) baked.set(scene.level, level);
  runner ??= tracked(
    createWorkerRunner({
      bake: (geometry) => baked.get(geometry) ?? bakeInWorker(geometry),
      plugins,
      pluginUrls,
    }),
  );
  return { runner, plugins };
}
