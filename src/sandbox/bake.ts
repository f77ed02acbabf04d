import { InputError } from '../core/errors.ts';
import type { LevelGeometry } from '../core/geometry.ts';
import { Recent } from '../lab/recent.ts';
import type { Level } from '../level/level.ts';
import { levelKey } from '../level/store.ts';
import type { BakeReply } from './bake-worker.ts';

const baked = new Recent<Level>(6);

/** Bakes off the page's thread. Rejects with an InputError if the level is refused. */
export async function bakeInWorker(geometry: LevelGeometry): Promise<Level> {
  const key = levelKey(geometry);
  const known = baked.get(key);
  if (known) return known;
  const worker = new Worker(new URL('./bake-worker.ts', import.meta.url), { type: 'module' });
  const reply = await new Promise<BakeReply>((resolve, reject) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = ({ message = 'its script did not load' }) => reject(new Error(`The bake failed: ${message}`));
    worker.postMessage(geometry);
  }).finally(() => worker.terminate());
  if ('refusal' in reply) throw new InputError(reply.refusal);
  baked.set(key, reply.level);
  return reply.level;
}
