import type { Simulation } from './simulation.ts';

const SLICE_MILLISECONDS = 12;

/** Calls `work` until it returns false, letting the page breathe in between. `signal` ends it with a rejection. */
export async function inSlices(work: () => boolean, signal?: AbortSignal, afterSlice?: () => void): Promise<void> {
  for (let more = true; more; ) {
    await new Promise((resolve) => setTimeout(resolve));
    signal?.throwIfAborted();
    const until = performance.now() + SLICE_MILLISECONDS;
    do more = work();
    while (more && performance.now() < until);
    afterSlice?.();
  }
}

export function exploreTo(run: Simulation, tick: number, signal?: AbortSignal, afterSlice?: () => void): Promise<void> {
  function work(): boolean {
    if (run.complete || run.horizon >= tick) return false;
    run.explore();
    return true;
  }
  return inSlices(work, signal, afterSlice);
}
