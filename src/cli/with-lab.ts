import type { Plugin } from '../api/plugin.ts';
import type * as lab from '../lab/index.ts';
import type { Scene } from '../scene/index.ts';
import { interrupted } from './interrupt.ts';
import { say } from './messages.ts';
import type { LabOptions } from './options.ts';
import { readOverrides } from './overrides.ts';
import { createPool } from './pool.ts';
import { createProgress } from './progress.ts';
import { queueUrl } from './queue/url.ts';
import { prepareLevel, readSubject } from './scenes.ts';

async function readScenes(names: string[], options: LabOptions, plugins: Plugin[]): Promise<Scene[]> {
  const overrides = await readOverrides(options);
  const scenes = new Map<string, Scene>();
  for (const name of names.length > 0 ? names : ['bank']) {
    const { scene } = await readSubject(name, overrides, plugins);
    // A copy would repeat the same runs, and make the pool's interval too narrow.
    const key = JSON.stringify([scene.hash, scene.overrides]);
    if (scenes.has(key)) {
      say(`${name} is the same scene as ${scenes.get(key)?.file}, and counts once.`);
      continue;
    }
    await prepareLevel(scene, plugins);
    scenes.set(key, scene);
  }
  return [...scenes.values()];
}

async function createRunner({ queue, workers }: LabOptions, plugins: Plugin[]): Promise<lab.Runner> {
  const url = queueUrl(queue);
  if (url === undefined) return createPool(workers, plugins);
  const { connectRunner } = await import('./queue/runner.ts');
  return connectRunner(url, plugins);
}

/** Does work with scenes, workers and a progress bar. What the work returns is called once those are put away. */
export async function withLab(
  names: string[],
  options: LabOptions,
  plugins: Plugin[],
  work: (scenes: Scene[], common: lab.LabOptions) => Promise<() => void | Promise<void>>,
  adviceIfInterrupted = '',
): Promise<void> {
  // Threads start up while the scenes are read and baked.
  const runner = await createRunner(options, plugins);
  const progress = createProgress();
  let finish: Awaited<ReturnType<typeof work>>;
  try {
    const common = { seed: options.seed, runner, plugins, signal: interrupted, onProgress: progress.update };
    finish = await work(await readScenes(names, options, plugins), common);
  } finally {
    progress.stop();
    if (interrupted.aborted) say(`Interrupted.${adviceIfInterrupted}`);
    await runner.close();
  }
  await finish();
}
