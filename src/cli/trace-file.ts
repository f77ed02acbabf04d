import { gzipSync } from 'node:zlib';
import type { World } from '../sim/index.ts';
import { recordTrace, type TraceRecorder } from '../sim/trace.ts';
import { interrupted } from './interrupt.ts';
import { say } from './messages.ts';
import { Output } from './output.ts';
import type { PluginStamp } from './stamps.ts';

const CHARACTERS_PER_WRITE = 1 << 20;

interface TraceFile extends TraceRecorder {
  /** Ends the file without reading the world, which cannot be trusted once a tick has thrown. */
  keepSoFar(): void;
}

/** Ctrl-C ends the trace where the run stands. */
export function recordToFile(world: World, file: string, every: number, plugins: PluginStamp[]): TraceFile {
  interrupted.throwIfAborted();
  const output = new Output(file);
  let pending = '';
  // Gzip members in a row are one gzip file.
  function flush(): void {
    if (pending) output.write(/\.gz$/i.test(file) ? gzipSync(pending) : pending);
    pending = '';
  }
  const recorder = recordTrace(world, { every, plugins }, (line) => {
    pending += line;
  });
  function close(): void {
    interrupted.removeEventListener('abort', onInterrupt);
    flush();
    output.close();
  }
  function finish(): void {
    recorder.finish();
    close();
  }
  // At once, between two ticks, since a second Ctrl-C may follow before the run looks up.
  function onInterrupt(): void {
    finish();
    say(`Interrupted. ${file} holds the run so far.`);
  }
  interrupted.addEventListener('abort', onInterrupt);
  return {
    afterStep(): void {
      recorder.afterStep();
      if (pending.length >= CHARACTERS_PER_WRITE) flush();
    },
    finish,
    keepSoFar: close,
  };
}
