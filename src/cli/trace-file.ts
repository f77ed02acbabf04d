import { gzipSync } from 'node:zlib';
import type { World } from '../sim/index.ts';
import { recordTrace, type TraceRecorder } from '../sim/trace.ts';
import { Output } from './output.ts';

const CHARACTERS_PER_WRITE = 1 << 20;

export function recordToFile(world: World, file: string, every: number): TraceRecorder {
  const output = new Output(file);
  let pending = '';
  // Gzip members in a row are one gzip file.
  function flush(): void {
    if (pending) output.write(/\.gz$/i.test(file) ? gzipSync(pending) : pending);
    pending = '';
  }
  const recorder = recordTrace(world, { every }, (line) => {
    pending += line;
  });
  return {
    afterStep(): void {
      recorder.afterStep();
      if (pending.length >= CHARACTERS_PER_WRITE) flush();
    },
    finish(): void {
      recorder.finish();
      flush();
      output.close();
    },
  };
}
