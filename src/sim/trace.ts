import { Gunzip } from 'fflate';
import type * as z from 'zod/mini';
import type { TimedCommand } from '../core/commands.ts';
import { ACTIVITIES } from '../core/definitions.ts';
import { InputError } from '../core/errors.ts';
import type { SimEvent } from '../core/events.ts';
import { LOOKS } from '../core/geometry.ts';
import { VERSION } from '../core/version.ts';
import type { Plugin } from '../roles/extensions.ts';
import { packScene, type Scene, unpackScene } from '../scene/index.ts';
import { onEvent, readFrame, readResult, tickOf, type World } from './index.ts';
import { bodySchemas, headerSchema, lineSchema } from './trace-schema.ts';
import { isGzip } from './trace-signature.ts';
import type { Frame } from './view-types.ts';

const TRACE_FORMAT = 1;
/** Once unpacked. */
export const MAX_TRACE_BYTES = 500_000_000;

export interface TraceHeader {
  format: number;
  version: string;
  seed: number;
  /** As recorded: enough to draw, though this version may no longer accept its source. */
  scene: Scene;
}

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
  { every = 2 }: { every?: number },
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
  writeLine({ type: 'header', format: TRACE_FORMAT, version: VERSION, seed, sceneHash, overrides, scene });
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

/** Small, so that a file which unpacks to a thousand times its size is stopped soon after the limit. */
const PIECE_BYTES = 1 << 14;

function unpack(bytes: Uint8Array, file: string): string {
  const decoder = new TextDecoder();
  let [text, size] = ['', 0];
  function take(piece: Uint8Array): void {
    size += piece.length;
    if (size > MAX_TRACE_BYTES) {
      throw new InputError(`${file}: the trace is larger than the limit of ${MAX_TRACE_BYTES / 1e6} MB.`);
    }
    text += decoder.decode(piece, { stream: true });
  }
  const gunzip = isGzip(bytes) && new Gunzip(take);
  try {
    for (let at = 0; at < bytes.length; at += PIECE_BYTES) {
      const piece = bytes.subarray(at, at + PIECE_BYTES);
      if (gunzip) gunzip.push(piece, at + PIECE_BYTES >= bytes.length);
      else take(piece);
    }
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`${file}: the gzip file is damaged or cut short (${(error as Error).message}).`);
  }
  return text;
}

function parseLine(line: string, place: string): Record<string, unknown> {
  try {
    return Object(JSON.parse(line));
  } catch {
    throw new InputError(`${place}: this line of the trace is damaged: it is not JSON, or was cut short.`);
  }
}

function checked<Shape>(schema: z.ZodMiniType<Shape>, line: object, place: string): Shape {
  const { error } = schema.safeParse(line);
  if (!error) return line as Shape;
  const field = error.issues[0].path.join('.');
  throw new InputError(`${place}: this line of the trace is damaged: ${field} is missing or of the wrong kind.`);
}

function readHeader(line: Record<string, unknown>, place: string): TraceHeader {
  if (line.type !== 'header') throw new InputError(`${place}: this is not a trace: its first line is no header.`);
  if (typeof line.format === 'number' && line.format > TRACE_FORMAT) {
    throw new InputError(
      `${place}: trace format ${line.format} needs a newer Heistlab. This one reads format ${TRACE_FORMAT}.`,
    );
  }
  const { format, version, seed, scene } = checked(headerSchema, line, place);
  const lists = scene.level.mesh;
  const mesh = lists && { positions: Float32Array.from(lists.positions), indices: Uint32Array.from(lists.indices) };
  const recorded = line.scene as Scene;
  for (const box of recorded.level.boxes) if (box.look !== undefined && !LOOKS.includes(box.look)) delete box.look;
  return { format, version, seed, scene: mesh ? { ...recorded, level: { ...recorded.level, mesh } } : recorded };
}

/** Another version may have activities that this one cannot show, and 0.1.0 recorded no orders. */
function drawable(frame: Frame): Frame {
  for (const agent of frame.agents) {
    if (!ACTIVITIES.includes(agent.activity)) agent.activity = 'idle';
    agent.order ??= null;
  }
  return frame;
}

/** Reads a trace, gzipped or not, without simulating anything. Lines of an unknown type are passed over. */
export function readTrace(bytes: Uint8Array, file = 'trace'): Trace {
  const [first, ...rest] = unpack(bytes, file).split('\n');
  const header = readHeader(parseLine(first, `${file}:1`), `${file}:1`);
  const trace: Trace = { header, frames: [], events: [], commands: [] };
  let latest = 0;
  rest.forEach((text, index) => {
    if (text.trim() === '') return;
    const place = `${file}:${index + 2}`;
    const line = checked(lineSchema, parseLine(text, place), place);
    const body = bodySchemas.get(line.type);
    if (!body) return;
    checked(body, line, place);
    if (line.tick < latest) throw new InputError(`${place}: the trace goes back from tick ${latest} to ${line.tick}.`);
    latest = line.tick;
    const { type, ...frame } = line;
    if (type === 'frame') trace.frames.push(drawable(frame as Frame));
    else trace.events.push(line as SimEvent);
  });
  if (trace.frames.length === 0) throw new InputError(`${file}: the trace has no frames.`);
  trace.commands = trace.events.flatMap((event) =>
    event.type === 'command' && !event.refused && !event.command.fromPlugin ? [event.command] : [],
  );
  return trace;
}

/** The trace's scene as this version would simulate it. Throws an InputError if it cannot. */
export function replayScene({ header }: Trace, plugins: readonly Plugin[] = []): Scene {
  return unpackScene(packScene(header.scene), plugins);
}
