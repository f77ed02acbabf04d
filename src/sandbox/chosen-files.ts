import { InputError } from '../core/errors.ts';

export const SCENE_FILE = /\.jsonc?$/i;

export type ReadFile = (path: string) => Promise<Uint8Array>;

export function lastPart(path: string): string {
  return path.split(/[\\/]/).at(-1) as string;
}

/** A scene file's name without its folders or its ending. */
export function stemOf(file: string): string {
  return lastPart(file).replace(SCENE_FILE, '');
}

export async function bytesIn(file: Blob): Promise<Uint8Array<ArrayBuffer>> {
  return new Uint8Array(await file.arrayBuffer());
}

export async function* piecesOf(file: Blob, signal: AbortSignal): AsyncGenerator<Uint8Array> {
  // Not every browser can iterate a stream.
  const reader = file.stream().getReader();
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    signal.throwIfAborted();
    yield piece.value;
  }
}

/** Reads a scene's other files. A browser gives them without their folders, so a path is matched by its last part. */
export function readerOf(files: ReadonlyMap<string, Uint8Array | Blob>): ReadFile {
  return async (path) => {
    const file = files.get(lastPart(path));
    if (!file) throw new InputError(`${path} is needed too. Choose or drop the files together.`);
    return file instanceof Blob ? bytesIn(file) : file;
  };
}
