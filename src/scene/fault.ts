import type { Path } from '../core/data-path.ts';

/** A fault at a path of a scene. `locate.ts` adds the file and line before a user sees it. */
export class SceneFault extends Error {
  readonly path: Path;

  constructor(path: Path, message: string) {
    super(message);
    this.path = path;
  }
}
