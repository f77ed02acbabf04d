import { futures } from '../../lab/futures.ts';
import type { Progress, Totals } from '../../lab/types.ts';
import type { Snapshot } from '../../sim/index.ts';
import { type LabHost, onWorkers } from './host.ts';

const CURVE_RUNS = 40;

interface Request extends LabHost {
  runs?: number;
  signal?: AbortSignal;
}

/** The odds from one tick. `scene` is the one that the snapshot's world was created from. */
export function playFutures(
  request: Request & { snapshot: Snapshot; onProgress?: (progress: Progress) => void },
): Promise<Totals> {
  const { scene, snapshot, runs, signal, onProgress } = request;
  return futures(scene, snapshot, { ...onWorkers(request), runs, signal, onProgress });
}

/** The ends first, then the middle of every gap, so that the shape shows early. */
function coarseToFine(count: number): Set<number> {
  const order = new Set(count > 0 ? [0, count - 1] : []);
  for (let parts = 2; order.size < count; parts *= 2) {
    for (let part = 1; part < parts; part += 2) order.add(Math.round((part * (count - 1)) / parts));
  }
  return order;
}

/** The odds at each snapshot of a run. Every point uses the same seeds, so that the curve's bumps are the run's. */
export async function chanceCurve(
  request: Request & {
    snapshots: { tick: number; snapshot: Snapshot }[];
    onPoint: (point: { tick: number; totals: Totals }) => void;
  },
): Promise<void> {
  const { snapshots, runs = CURVE_RUNS, onPoint } = request;
  for (const index of coarseToFine(snapshots.length)) {
    const { tick, snapshot } = snapshots[index];
    onPoint({ tick, totals: await playFutures({ ...request, snapshot, runs }) });
  }
}
