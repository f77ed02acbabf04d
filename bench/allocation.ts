import { GCProfiler, getHeapStatistics } from 'node:v8';
import type { Level } from '../src/level/level.ts';
import type { Scene } from '../src/scene/index.ts';
import { shippedSceneText } from '../src/scene/shipped.ts';
import { createWorld, isOver, readResult, resetWorld, step } from '../src/sim/index.ts';
import { loadAndBake, loadBuilding } from './building.ts';
import { type Figure, formatNumber, QUICK } from './harness.ts';

const RUNS = QUICK ? 15 : 50;

/** The heap's growth, plus whatever the collector took back meanwhile. */
function bytesAllocatedBy(work: () => void): number {
  const profiler = new GCProfiler();
  profiler.start();
  const before = getHeapStatistics().used_heap_size;
  work();
  let bytes = getHeapStatistics().used_heap_size - before;
  for (const { beforeGC, afterGC } of profiler.stop().statistics) {
    bytes += beforeGC.heapStatistics.usedHeapSize - afterGC.heapStatistics.usedHeapSize;
  }
  return bytes;
}

function measure(name: string, { scene, level }: { scene: Scene; level: Level }): Figure {
  const world = createWorld(scene, level, {});
  let bytes = 0;
  let agentTicks = 0;
  for (let seed = 1; seed <= 2 * RUNS; seed++) {
    resetWorld(world, seed);
    const allocated = bytesAllocatedBy(() => {
      while (!isOver(world)) step(world);
    });
    // Code that is not yet optimised boxes its numbers, so the first half only warms up.
    if (seed <= RUNS) continue;
    bytes += allocated;
    agentTicks += readResult(world).agentTicks;
  }
  return {
    work: `Allocated an agent-tick, ${name}`,
    detail: `${formatNumber(bytes)} bytes of heap in ${formatNumber(agentTicks)} agent-ticks, after ${RUNS} runs to warm up`,
    value: bytes / agentTicks,
    unit: ' bytes',
    target: { atMost: 16 },
  };
}

export async function run(): Promise<Figure[]> {
  const bank = await loadAndBake(await shippedSceneText('bank'));
  const casino = await loadAndBake(await shippedSceneText('casino'));
  return [measure('bank', bank), measure('casino', casino), measure('8 against 8', await loadBuilding())];
}
