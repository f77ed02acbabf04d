import type { Plugin } from '../api/plugin.ts';
import { type Bake, bakeHere } from './bake-once.ts';
import { createDispatcher } from './dispatcher.ts';
import { createExecutor, type WorkReply, type WorkRequest } from './executor.ts';
import type { Runner } from './runner.ts';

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
