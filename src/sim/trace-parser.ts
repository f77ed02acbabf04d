import { Gunzip } from 'fflate';
import * as z from 'zod/mini';
import { ACTIVITIES } from '../core/definitions.ts';
import { InputError } from '../core/errors.ts';
import type { SimEvent } from '../core/events.ts';
import { LOOKS } from '../core/geometry.ts';
import type { Frame } from '../core/views.ts';
import type { Glossary } from '../plugins/glossary.ts';
import { declarationsOf } from '../plugins/read-extensions.ts';
import type { Scene } from '../scene/index.ts';
import { resolveGroups } from '../scene/resolve/numbers.ts';
import { describeKinds } from '../scene/resolve/things.ts';
import {
  addedEventSchema,
  bodySchemas,
  commandSchemas,
  headerSchema,
  lineSchema,
  thingsSchema,
} from './trace-schema.ts';
import { isGzip } from './trace-signature.ts';

export const TRACE_FORMAT = 1;
/** The most of a trace's text that is held in memory, as one line or as all that a reader keeps. */
export const MOST_HELD = 500_000_000;
/** Small, since a piece may unpack to a thousand times its size. */
const PIECE_BYTES = 1 << 14;

export interface TraceHeader {
  format: number;
  version: string;
  seed: number;
  /** The stamps of the plugins that it ran with, if its recorder was told them. */
  plugins?: { name: string; hash: string }[];
  /** What its conditions mean, if it ran with plugins. */
  glossaries?: Record<'agents' | 'squads', Glossary>;
  /** As recorded: enough to draw, though this version may no longer accept its source. */
  scene: Scene;
}

/** One line of a trace, with the characters that it took. */
export type TraceEntry = ({ header: TraceHeader } | { frame: Frame } | { event: SimEvent }) & { length: number };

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

/** 0.1.0 had the shipped kinds of thing and numbers, and did not record them. */
function withGapsFilled(scene: Partial<Scene>): Scene {
  const shipped = declarationsOf();
  const kinds = describeKinds(shipped).filter(({ list }) => Object.hasOwn(scene, list));
  const tuning = resolveGroups(shipped.tuning, scene.tuning);
  return { kinds, rooms: [], params: {}, eventTypes: [], ...scene, tuning } as Scene;
}

function readHeader(line: Record<string, unknown>, place: string): TraceHeader {
  if (line.type !== 'header') throw new InputError(`${place}: this is not a trace: its first line is no header.`);
  if (typeof line.format === 'number' && line.format > TRACE_FORMAT) {
    throw new InputError(
      `${place}: trace format ${line.format} needs a newer Heistlab. This one reads format ${TRACE_FORMAT}.`,
    );
  }
  const { format, version, seed, scene, plugins, glossaries } = checked(headerSchema, line, place);
  const lists = scene.level.mesh;
  const mesh = lists && { positions: Float32Array.from(lists.positions), indices: Uint32Array.from(lists.indices) };
  const recorded = withGapsFilled(line.scene as Scene);
  for (const { list } of recorded.kinds.filter(({ derived }) => !derived))
    checked(z.object({ scene: z.object({ [list]: thingsSchema }) }), line, place);
  for (const box of recorded.level.boxes) if (box.look !== undefined && !LOOKS.includes(box.look)) delete box.look;
  return {
    format,
    version,
    seed,
    ...(plugins && { plugins }),
    ...(glossaries && { glossaries }),
    scene: mesh ? { ...recorded, level: { ...recorded.level, mesh } } : recorded,
  };
}

/** Another version may have activities that this one cannot show, and 0.1.0 recorded no orders, plans or things. */
function drawable(frame: Frame): Frame {
  for (const agent of frame.agents) {
    if (!ACTIVITIES.includes(agent.activity)) agent.activity = 'idle';
    agent.order ??= null;
  }
  for (const team of frame.teams) team.plan ??= [];
  frame.things ??= [];
  return frame;
}

/** Turns a trace's bytes, gzipped or not and cut anywhere, into checked entries. It holds only the unfinished line. */
export class TraceParser {
  readonly #file: string;
  readonly #decoder = new TextDecoder();
  /** Until there are enough to tell whether they are gzipped. */
  #firstBytes: number[] | null = [];
  #gunzip: Gunzip | null = null;
  /** A whole gzip file ends with the size of its last member's contents. */
  #lastBytes: number[] = [];
  #memberSize = 0;
  #unpacked = '';
  #unfinished = '';
  #lines = 0;
  #latestTick = 0;
  #hasFrames = false;
  #addedEvents: readonly string[] = [];

  constructor(file: string) {
    this.#file = file;
  }

  *push(bytes: Uint8Array): Generator<TraceEntry> {
    let at = 0;
    if (this.#firstBytes) {
      while (this.#firstBytes.length < 2 && at < bytes.length) this.#firstBytes.push(bytes[at++]);
      if (this.#firstBytes.length < 2) return;
      const first = Uint8Array.from(this.#firstBytes);
      this.#firstBytes = null;
      if (isGzip(first)) {
        this.#gunzip = new Gunzip((piece) => this.#decode(piece));
        this.#gunzip.onmember = () => {
          this.#memberSize = 0;
        };
      }
      yield* this.#take(first, false);
    }
    for (; at < bytes.length; at += PIECE_BYTES) yield* this.#take(bytes.subarray(at, at + PIECE_BYTES), false);
  }

  *end(): Generator<TraceEntry> {
    yield* this.#take(new Uint8Array(), true);
    const last = this.#entryOf(this.#unfinished);
    if (last) yield last;
    if (!this.#hasFrames) throw new InputError(`${this.#file}: the trace has no frames.`);
  }

  #decode(piece: Uint8Array): void {
    this.#memberSize += piece.length;
    this.#unpacked += this.#decoder.decode(piece, { stream: true });
  }

  /** The library does not always notice a file that stops short. */
  #unzip(gunzip: Gunzip, piece: Uint8Array, isLast: boolean): void {
    gunzip.push(piece, isLast);
    this.#lastBytes = [...this.#lastBytes, ...piece.subarray(-4)].slice(-4);
    const stated = this.#lastBytes.reduceRight((size, byte) => size * 256 + byte, 0);
    if (isLast && stated !== this.#memberSize >>> 0) throw new Error('unexpected EOF');
  }

  *#take(piece: Uint8Array, isLast: boolean): Generator<TraceEntry> {
    try {
      if (this.#gunzip) this.#unzip(this.#gunzip, piece, isLast);
      else this.#decode(piece);
    } catch (error) {
      throw new InputError(`${this.#file}: the gzip file is damaged or cut short (${(error as Error).message}).`);
    }
    const lines = this.#unpacked.split('\n');
    this.#unpacked = '';
    if (this.#unfinished.length + lines[0].length > MOST_HELD) {
      throw new InputError(
        `${this.#file}:${this.#lines + 1}: the line is longer than the limit of ${MOST_HELD / 1e6} MB.`,
      );
    }
    lines[0] = this.#unfinished + lines[0];
    this.#unfinished = lines.pop() as string;
    for (const line of lines) {
      const entry = this.#entryOf(line);
      if (entry) yield entry;
    }
  }

  /** Null for a blank line, or one of an unknown type. */
  #entryOf(text: string): TraceEntry | null {
    if (++this.#lines > 1 && text.trim() === '') return null;
    const [place, length] = [`${this.#file}:${this.#lines}`, text.length];
    if (this.#lines === 1) {
      const header = readHeader(parseLine(text, place), place);
      this.#addedEvents = header.scene.eventTypes;
      return { header, length };
    }
    const line = checked(lineSchema, parseLine(text, place), place);
    const body = bodySchemas.get(line.type) ?? (this.#addedEvents.includes(line.type) && addedEventSchema);
    if (!body) return null;
    checked(body, line, place);
    const event = line as SimEvent;
    const command = event.type === 'command' && commandSchemas.get(event.command.type);
    if (command) checked(command, line, place);
    if (line.tick < this.#latestTick) {
      throw new InputError(`${place}: the trace goes back from tick ${this.#latestTick} to ${line.tick}.`);
    }
    this.#latestTick = line.tick;
    if (line.type !== 'frame') return { event, length };
    this.#hasFrames = true;
    const { type: _type, ...frame } = line;
    return { frame: drawable(frame as Frame), length };
  }
}
