import type { Path } from '../roles/extensions.ts';

export type { Path };

/** A fault at a path of a scene. `locate.ts` adds the file and line before a user sees it. */
export class SceneFault extends Error {
  readonly path: Path;

  constructor(path: Path, message: string) {
    super(message);
    this.path = path;
  }
}
