import { parentPort, workerData } from 'node:worker_threads';
import { InputError } from '../../core/errors.ts';
import { bakeCached } from '../bake-cache.ts';
import type { Baked } from './bake-apart.ts';

async function bake(): Promise<Baked> {
  try {
    return { level: await bakeCached(workerData) };
  } catch (error) {
    // An error's class does not survive the trip from a thread.
    if (error instanceof InputError) return { badInput: error.message };
    throw error;
  }
}

bake().then((baked) => parentPort?.postMessage(baked));
