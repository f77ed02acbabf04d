import { once } from 'node:events';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { InputError } from '../../core/errors.ts';
import type { LevelGeometry } from '../../core/geometry.ts';
import type { Level } from '../../level/level.ts';

export type Baked = { level: Level } | { badInput: string };

/** Bakes on a thread of its own, which leaves this one free to renew its jobs' locks. */
export async function bakeApart(geometry: LevelGeometry): Promise<Level> {
  // The build puts every chunk and entry in one folder.
  const thread = new Worker(join(import.meta.dirname, 'bake-thread.js'), { workerData: geometry });
  const reply = once(thread, 'message');
  // A worker that is stopping need not wait for it. Listening for a message would undo this, so it comes second.
  thread.unref();
  const [baked]: Baked[] = await reply;
  if ('badInput' in baked) throw new InputError(baked.badInput);
  return baked.level;
}
