import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { InputError } from '../core/errors.ts';
import { causeOf } from './messages.ts';

/** Of any file, and so above the limits of scenes and meshes. */
const MAX_BYTES = 500_000_000;

/** Reads a file or a pipe, refusing one that has no end. */
export async function readInput(file: string): Promise<Uint8Array> {
  const pieces: Buffer[] = [];
  try {
    const { size } = await stat(file);
    if (size <= MAX_BYTES) for await (const piece of createReadStream(file, { end: MAX_BYTES })) pieces.push(piece);
    const bytes = Buffer.concat(pieces);
    if (Math.max(size, bytes.length) > MAX_BYTES) throw new Error(`it is past the limit of ${MAX_BYTES / 1e6} MB`);
    return bytes;
  } catch (error) {
    throw new InputError(`Cannot read ${file}: ${causeOf(error)}.`);
  }
}
