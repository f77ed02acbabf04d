import type { Plugin } from '../api/plugin.ts';
import { InputError } from '../core/errors.ts';
import { withOverrides } from '../scene/index.ts';
import { type Bake, bakeOnce } from './bake-once.ts';
import type { WorkReply, WorkRequest } from './executor.ts';
import type { Job, Outcome, Runner } from './runner.ts';

export type { Bake };

export interface DispatcherOptions {
  size: number;
  bake: Bake;
  plugins?: Plugin[];
  /** Hands a request to any executor. At most `size` calls are pending at once. */
  send: (request: WorkRequest, signal?: AbortSignal) => Promise<WorkReply>;
  close: () => void | Promise<void>;
}

/** A runner over executors anywhere. It bakes each level once, and sends it only to an executor that asks. */
export function createDispatcher({ size, bake, plugins, send, close }: DispatcherOptions): Runner {
  const levelOf = bakeOnce(bake);
  const waiting: (() => void)[] = [];
  let free = size;

  async function dispatch(job: Job, signal?: AbortSignal): Promise<Outcome[]> {
    signal?.throwIfAborted();
    const { scene, ...block } = job;
    const levelChanges = Object.entries(job.overrides).filter(([path]) => /^level\./i.test(path));
    const request = { ...block, stageKey: JSON.stringify([scene.hash, scene.overrides, levelChanges]) };
    let reply = await send(request, signal);
    while ('needsStage' in reply) {
      const level = await levelOf(withOverrides(scene, job.overrides, plugins).level);
      signal?.throwIfAborted();
      reply = await send({ ...request, stage: { scene, level } }, signal);
    }
    if ('refused' in reply) throw new InputError(reply.refused);
    return reply.outcomes;
  }

  return {
    size,
    bake: levelOf,
    // Jobs wait here and not in a worker's inbox, where they could no longer be called off.
    async run(job: Job, signal?: AbortSignal): Promise<Outcome[]> {
      if (free > 0) free--;
      else await new Promise<void>((start) => waiting.push(start));
      try {
        return await dispatch(job, signal);
      } finally {
        const next = waiting.shift();
        if (next) next();
        else free++;
      }
    },
    close: async () => close(),
  };
}
