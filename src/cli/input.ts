import { createReadStream } from 'node:fs';
import { InputError } from '../core/errors.ts';
import { interrupted } from './interrupt.ts';
import { causeOf } from './messages.ts';
import { type InputKind, noteInput } from './own-files.ts';
import { statOf } from './places.ts';

/** Of any file that is read whole, and so above the limits of scenes and meshes. */
const MAX_BYTES = 500_000_000;
const PEEK_BYTES = 100;

/** A file or a pipe, a piece at a time. */
export async function* piecesOf(file: string, kind?: InputKind): AsyncGenerator<Buffer> {
  noteInput(file, kind);
  try {
    yield* createReadStream(file, { signal: interrupted });
  } catch (error) {
    throw new InputError(`Cannot read ${file}: ${causeOf(error)}.`);
  }
}

/** The first bytes of a file, and all its pieces, since a pipe cannot be read twice. */
export async function peekInput(file: string): Promise<{ start: Uint8Array; pieces: AsyncIterable<Buffer> }> {
  const rest = piecesOf(file);
  let start = Buffer.alloc(0);
  while (start.length < PEEK_BYTES) {
    const { done, value } = await rest.next();
    if (done) break;
    start = Buffer.concat([start, value]);
  }
  async function* pieces(): AsyncGenerator<Buffer> {
    yield start;
    yield* rest;
  }
  return { start, pieces: pieces() };
}

/** Refuses a file that is too large, or has no end. */
export async function collect(pieces: AsyncIterable<Buffer>, file: string): Promise<Uint8Array> {
  const all: Buffer[] = [];
  const known = Number(statOf(file)?.size ?? 0);
  let size = 0;
  for await (const piece of pieces) {
    size += piece.length;
    if (Math.max(known, size) > MAX_BYTES) {
      throw new InputError(`Cannot read ${file}: it is past the limit of ${MAX_BYTES / 1e6} MB.`);
    }
    all.push(piece);
  }
  return Buffer.concat(all);
}

export function readInput(file: string, kind?: InputKind): Promise<Uint8Array> {
  return collect(piecesOf(file, kind), file);
}
