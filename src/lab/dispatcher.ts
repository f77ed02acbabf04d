import { InputError } from '../core/errors.ts';
import type { LevelGeometry } from '../core/geometry.ts';
import type { Level } from '../level/level.ts';
import { levelKey } from '../level/store.ts';
import type { Plugin } from '../roles/extensions.ts';
import { withOverrides } from '../scene/index.ts';
import type { WorkReply, WorkRequest } from './executor.ts';
import { Recent } from './recent.ts';
import type { Job, Outcome, Runner } from './runner.ts';

export type Bake = (geometry: LevelGeometry) => Level | Promise<Level>;

export interface DispatcherOptions {
  size: number;
  bake: Bake;
  plugins?: Plugin[];
  /** Hands a request to any executor. At most `size` calls are pending at once. */
  send: (request: WorkRequest, signal?: AbortSignal) => Promise<WorkReply>;
  close: () => void | Promise<void>;
}

const LEVELS_KEPT = 16;

/** A runner over executors anywhere. It bakes each level once, and sends it only to an executor that asks. */
export function createDispatcher({ size, bake, plugins, send, close }: DispatcherOptions): Runner {
  const levels = new Recent<Promise<Level>>(LEVELS_KEPT);
  const waiting: (() => void)[] = [];
  let free = size;

  function levelFor({ scene, overrides }: Job): Promise<Level> {
    const geometry = withOverrides(scene, overrides, plugins).level;
    const key = levelKey(geometry);
    const baking = async (): Promise<Level> => {
      try {
        return await bake(geometry);
      } catch (error) {
        levels.delete(key);
        throw error;
      }
    };
    return levels.get(key) ?? levels.set(key, Promise.resolve().then(baking));
  }

  async function dispatch(job: Job, signal?: AbortSignal): Promise<Outcome[]> {
    signal?.throwIfAborted();
    const { scene, ...block } = job;
    const levelChanges = Object.entries(job.overrides).filter(([path]) => /^level\./i.test(path));
    const request = { ...block, stageKey: JSON.stringify([scene.hash, scene.overrides, levelChanges]) };
    let reply = await send(request, signal);
    while ('needsStage' in reply) {
      const level = await levelFor(job);
      signal?.throwIfAborted();
      reply = await send({ ...request, stage: { scene, level } }, signal);
    }
    if ('refused' in reply) throw new InputError(reply.refused);
    return reply.outcomes;
  }

  return {
    size,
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
