import type { Plugin } from '../roles/extensions.ts';
import { type Bake, createDispatcher } from './dispatcher.ts';
import { createExecutor, type WorkReply, type WorkRequest } from './executor.ts';
import type { Runner } from './runner.ts';

/** The baker is large, and a host with workers or a cache never needs it here. */
const bakeHere: Bake = async (geometry) => (await import('../level/bake.ts')).bakeLevel(geometry);

/** Runs jobs on this thread. */
export function createLocalRunner({ bake = bakeHere, plugins }: { bake?: Bake; plugins?: Plugin[] } = {}): Runner {
  const execute = createExecutor(plugins);
  async function send(request: WorkRequest, signal?: AbortSignal): Promise<WorkReply> {
    // Gives the event loop a turn, or no interrupt, write or redraw would happen until the last run.
    await new Promise((resume) => setTimeout(resume));
    signal?.throwIfAborted();
    return execute(request);
  }
  return createDispatcher({ size: 1, bake, plugins, send, close: () => {} });
}
