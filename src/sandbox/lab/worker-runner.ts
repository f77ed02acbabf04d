import { type Remote, wrap } from 'comlink';
import type { Plugin } from '../../api/plugin.ts';
import { type Bake, createDispatcher } from '../../lab/dispatcher.ts';
import type { WorkReply, WorkRequest } from '../../lab/executor.ts';
import type { Runner } from '../../lab/runner.ts';
import type { Work } from './worker.ts';

const MOST_WORKERS = 16;
/** Long enough that the next slider finds the workers warm. */
const IDLE_MILLISECONDS = 20_000;

interface WorkerRunnerOptions {
  bake: Bake;
  size?: number;
  plugins?: Plugin[];
  /** Where a worker finds the same plugins: code cannot be posted to it. */
  pluginUrls?: string[];
}

interface Hand {
  worker: Worker;
  work: Remote<Work>;
  /** Fails the call in progress. Comlink would wait for ever on a worker that has gone. */
  fail?: (error: Error) => void;
}

/** Leaves a core to the page, unless there are too few to spare one. */
function usualSize(): number {
  const cores = navigator.hardwareConcurrency;
  return Math.min(MOST_WORKERS, cores > 2 ? cores - 1 : cores);
}

/** A runner on Web Workers, which start when there is work and end when there has been none for a while. */
export function createWorkerRunner({
  bake,
  size = usualSize(),
  plugins,
  pluginUrls = [],
}: WorkerRunnerOptions): Runner {
  const hands = new Set<Hand>();
  let idleTimer: ReturnType<typeof setTimeout> | undefined;
  let closed = false;

  function dismiss(hand: Hand, why: string): void {
    hands.delete(hand);
    hand.worker.terminate();
    hand.fail?.(new Error(why));
  }

  function dismissAll(): void {
    clearTimeout(idleTimer);
    for (const hand of hands) dismiss(hand, 'The runner was closed.');
  }

  function hire(): Hand {
    const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module', name: 'lab' });
    const hand = { worker, work: wrap<Work>(worker) };
    worker.onerror = (event) => dismiss(hand, `A worker stopped: ${event.message ?? 'its script did not load'}.`);
    hands.add(hand);
    return hand;
  }

  async function send(request: WorkRequest): Promise<WorkReply> {
    if (closed) throw new Error('The runner was closed.');
    clearTimeout(idleTimer);
    const hand = [...hands].find(({ fail }) => !fail) ?? hire();
    try {
      return await new Promise<WorkReply>((resolve, reject) => {
        hand.fail = reject;
        hand.work(request, pluginUrls).then(resolve, reject);
      });
    } finally {
      hand.fail = undefined;
      clearTimeout(idleTimer);
      if (![...hands].some(({ fail }) => fail)) idleTimer = setTimeout(dismissAll, IDLE_MILLISECONDS);
    }
  }

  function close(): void {
    closed = true;
    dismissAll();
  }

  return createDispatcher({ size, bake, plugins, send, close });
}
