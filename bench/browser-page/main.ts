import { batch } from '../../src/lab/batch.ts';
import type { BatchResult } from '../../src/lab/types.ts';
import { bakeLevel } from '../../src/level/bake.ts';
import { createWorkerRunner } from '../../src/sandbox/lab/worker-runner.ts';
import { loadScene } from '../../src/scene/index.ts';
import { shippedSceneText } from '../../src/scene/shipped.ts';

const scene = await loadScene(await shippedSceneText('bank'));
const level = bakeLevel(scene.level);

/** On new workers each time, as a command has. */
async function runBatch(runs: number, size: number): Promise<BatchResult> {
  const runner = createWorkerRunner({ size, bake: () => level });
  const result = await batch(scene, { runs, runner });
  await runner.close();
  return result;
}

Object.assign(window, { runBatch });
