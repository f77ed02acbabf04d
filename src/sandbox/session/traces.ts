import { Gzip, strToU8 } from 'fflate';
import type { Plugin } from '../../api/plugin.ts';
import { InputError } from '../../core/errors.ts';
import { VERSION } from '../../core/version.ts';
import type { Bake } from '../../lab/dispatcher.ts';
import { isOver, step, tickOf } from '../../sim/index.ts';
import { recordTrace, replayScene, type Trace } from '../../sim/trace.ts';
import { showsTheSame } from '../../sim/trace-ending.ts';
import { Simulation } from './simulation.ts';
import { exploreTo, inSlices } from './slices.ts';

/** The whole run, or an endless one up to the playhead, as the pieces of a gzipped trace. */
export async function writeTrace(run: Simulation): Promise<Uint8Array<ArrayBuffer>[]> {
  const last = run.scene.endless ? run.tick : Number.POSITIVE_INFINITY;
  const pieces: Uint8Array<ArrayBuffer>[] = [];
  const gzip = new Gzip({ level: 3, mtime: 0 }, (piece) => pieces.push(piece.slice()));
  const world = run.worldAt(0);
  const recorder = recordTrace(world, {}, (line) => gzip.push(strToU8(line)));
  await inSlices(() => {
    if (isOver(world) || tickOf(world) >= last) return false;
    step(world);
    recorder.afterStep();
    return true;
  });
  recorder.finish();
  gzip.push(new Uint8Array(), true);
  return pieces;
}

interface Means {
  plugins: readonly Plugin[];
  bake: Bake;
  signal?: AbortSignal;
}

/** The trace's run simulated again, or the reason why that would not show what was recorded. */
export async function resimulate(trace: Trace, { plugins, bake, signal }: Means): Promise<Simulation | string> {
  const { header, commands, frames } = trace;
  if (header.version !== VERSION) return `This trace is from Heistlab ${header.version}, and this is ${VERSION}.`;
  try {
    const scene = replayScene(trace, plugins);
    const run = new Simulation({ scene, level: await bake(scene.level), seed: header.seed, plugins, commands });
    const last = frames[frames.length - 1];
    await exploreTo(run, last.tick, signal);
    run.seek(last.tick);
    if (!showsTheSame(last, run.frames.at(-1))) return 'Simulated again, this trace ends differently.';
    run.seek(0);
    return run;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return `This trace cannot be simulated here: ${error.message}`;
  }
}
