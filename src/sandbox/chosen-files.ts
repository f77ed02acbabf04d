import { InputError } from '../core/errors.ts';

export const SCENE_FILE = /\.jsonc?$/i;

/** Reads a scene's other files. A browser gives them without their folders, so a path is matched by its last part. */
export function readerOf(files: ReadonlyMap<string, Uint8Array | Blob>): (path: string) => Promise<Uint8Array> {
  return async (path) => {
    const file = files.get(path.split(/[\\/]/).at(-1) as string);
    if (!file) throw new InputError(`${path} is needed too. Choose or drop the files together.`);
    return file instanceof Blob ? new Uint8Array(await file.arrayBuffer()) : file;
  };
}
