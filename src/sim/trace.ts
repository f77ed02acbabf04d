import type { Plugin } from '../api/plugin.ts';
import type { TimedCommand } from '../core/commands.ts';
import { InputError } from '../core/errors.ts';
import type { SimEvent } from '../core/events.ts';
import { VERSION } from '../core/version.ts';
import type { Frame } from '../core/views.ts';
import { glossariesOf } from '../plugins/glossary.ts';
import { packScene, type Scene, unpackScene } from '../scene/index.ts';
import { onEvent, readFrame, readResult, tickOf, type World } from './index.ts';
import { MOST_HELD, TRACE_FORMAT, type TraceEntry, type TraceHeader, TraceParser } from './trace-parser.ts';

export interface Trace {
  header: TraceHeader;
  frames: Frame[];
  events: SimEvent[];
  /** Those that were carried out. */
  commands: TimedCommand[];
}

export interface TraceRecorder {
  afterStep(): void;
  /** Writes the last frame and stops listening. */
  finish(): void;
}

/** Writes a world's trace, a line at a time, from now on. `every` is the ticks between frames. */
export function recordTrace(
  world: World,
  { every = 2, plugins }: { every?: number; plugins?: TraceHeader['plugins'] },
  write: (line: string) => void,
): TraceRecorder {
  if (!Number.isInteger(every) || every < 1)
    throw new InputError(`every is a whole number of ticks from 1, not ${every}`);
  const writeLine = (line: object): void => write(`${JSON.stringify(line)}\n`);
  let lastFrame = -1;
  function writeFrame(): void {
    if (tickOf(world) === lastFrame) return;
    lastFrame = tickOf(world);
    writeLine({ type: 'frame', ...readFrame(world) });
  }

  const { seed, sceneHash, overrides } = readResult(world);
  const { level } = world.scene;
  const mesh = level.mesh && { positions: [...level.mesh.positions], indices: [...level.mesh.indices] };
  const scene = { ...world.scene, text: null, level: { ...level, mesh } };
  // A trace is read without its plugins, so it carries their words.
  const glossaries = world.plugins.length > 0 ? glossariesOf(world.catalogue, scene.tuning) : undefined;
  writeLine({
    type: 'header',
    format: TRACE_FORMAT,
    version: VERSION,
    seed,
    sceneHash,
    overrides,
    plugins,
    glossaries,
    scene,
  });
  writeFrame();
  const stopListening = onEvent(world, writeLine);
  return {
    afterStep(): void {
      if (tickOf(world) % every === 0) writeFrame();
    },
    finish(): void {
      writeFrame();
      stopListening();
    },
  };
}

/** A trace's header, and then its frames and events in order, from a file of any size. Nothing is kept. */
export async function* streamTrace(pieces: AsyncIterable<Uint8Array>, file = 'trace'): AsyncGenerator<TraceEntry> {
  const parser = new TraceParser(file);
  for await (const piece of pieces) yield* parser.push(piece);
  yield* parser.end();
}

function traceOf(entries: TraceEntry[]): Trace {
  const [{ header }] = entries as { header: TraceHeader }[];
  const frames = entries.flatMap((entry) => ('frame' in entry ? entry.frame : []));
  const events = entries.flatMap((entry) => ('event' in entry ? entry.event : []));
  const commands = events.flatMap((event) =>
    event.type === 'command' && !event.refused && !event.command.fromPlugin ? [event.command] : [],
  );
  return { header, frames, events, commands };
}

/** Reads a whole trace, gzipped or not, without simulating anything. Lines of an unknown type are passed over. */
export function readTrace(bytes: Uint8Array, file = 'trace'): Trace {
  const parser = new TraceParser(file);
  const entries: TraceEntry[] = [];
  let held = 0;
  for (const part of [parser.push(bytes), parser.end()]) {
    for (const entry of part) {
      held += entry.length;
      if (held > MOST_HELD) {
        throw new InputError(`${file}: the trace is over ${MOST_HELD / 1e6} MB, too much to hold. Use streamTrace.`);
      }
      entries.push(entry);
    }
  }
  return traceOf(entries);
}

/** What a replay needs of a trace, in little memory: its first and last frames, its commands and its end. */
export async function outlineTrace(pieces: AsyncIterable<Uint8Array>, file: string): Promise<Trace> {
  const entries: TraceEntry[] = [];
  const frames: TraceEntry[] = [];
  for await (const entry of streamTrace(pieces, file)) {
    if ('frame' in entry) frames[Math.min(frames.length, 1)] = entry;
    else if ('header' in entry || entry.event.type === 'command' || entry.event.type === 'end') entries.push(entry);
  }
  return traceOf([...entries, ...frames]);
}

/** A trace to watch. Whenever it outgrows `room` characters, every other frame is let go; the last always stays. */
export async function fitTrace(pieces: AsyncIterable<Uint8Array>, file: string, room = MOST_HELD): Promise<Trace> {
  const entries: TraceEntry[] = [];
  let frames: TraceEntry[] = [];
  let last: TraceEntry[] = [];
  let [held, framesSeen, stride] = [0, 0, 1];
  for await (const entry of streamTrace(pieces, file)) {
    if ('frame' in entry && framesSeen++ % stride !== 0) {
      last = [entry];
      continue;
    }
    if ('frame' in entry) last = [];
    ('frame' in entry ? frames : entries).push(entry);
    held += entry.length;
    while (held > room) {
      if (frames.length < 2) {
        throw new InputError(`${file}: the trace's events alone are over ${room / 1e6} MB, too much to show.`);
      }
      if (last.length === 0 && frames.length % 2 === 0) last = frames.slice(-1);
      for (let index = 1; index < frames.length; index += 2) held -= frames[index].length;
      frames = frames.filter((_, index) => index % 2 === 0);
      stride *= 2;
    }
  }
  return traceOf([...entries, ...frames, ...last]);
}

/** The trace's scene as this version would simulate it. Throws an InputError if it cannot. */
export function replayScene({ header }: Trace, plugins: readonly Plugin[] = []): Scene {
  try {
    return unpackScene(packScene(header.scene), plugins);
  } catch (error) {
    const missing = header.plugins?.find(({ name }) => !plugins.some((given) => given.name === name));
    if (!missing || !(error instanceof InputError)) throw error;
    throw new InputError(`This trace ran with the plugin ${missing.name}: give it with --plugin.\n${error.message}`);
  }
}
