import type { Plugin } from '../api/plugin.ts';
import type { Path } from '../core/data-path.ts';
import { InputError } from '../core/errors.ts';

/** A fault in an extension, with its path from the root of the scene or plugin. */
export class ExtensionError extends InputError {
  readonly path: Path;

  constructor(path: Path, message: string) {
    super(message);
    this.path = path;
  }
}

/** Runs `work`, naming the plugin in any fault that it finds. */
export function blaming<Result>({ name }: Pick<Plugin, 'name'>, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof ExtensionError)) throw error;
    throw new InputError(`plugin ${name}: ${error.path.join('.')}: ${error.message}`);
  }
}
