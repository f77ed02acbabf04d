import * as fs from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { InputError } from '../core/errors.ts';
import { causeOf, Failure } from './messages.ts';

const drafts = new Set<string>();
process.on('exit', () => {
  for (const draft of drafts) fs.rmSync(draft, { force: true });
});

function statOf(file: string): fs.Stats | undefined {
  return fs.statSync(file, { throwIfNoEntry: false });
}

/** Where a link leads, so that the link itself stays. */
function targetOf(file: string): string {
  return statOf(file)?.isFile() ? fs.realpathSync(file) : resolve(file);
}

function draftBeside(target: string): string {
  return join(dirname(target), `.heistlab-${crypto.randomUUID()}.tmp`);
}

function assertWritable(file: string, force: boolean): void {
  let existing: fs.Stats | undefined;
  try {
    existing = statOf(file);
    if (existing?.isDirectory() || /(^|[/\\])$/.test(file)) throw new Error('that is a folder, not a file');
    if (existing) fs.accessSync(file, fs.constants.W_OK);
    if (!existing || existing.isFile()) {
      const probe = draftBeside(targetOf(file));
      fs.writeFileSync(probe, '');
      fs.rmSync(probe);
    }
  } catch (error) {
    throw new InputError(`Cannot write ${file}: ${causeOf(error)}.`);
  }
  if (existing?.isFile() && !force) throw new InputError(`${file} exists. Add --force to overwrite it.`);
}

/** Refuses, before any work, files that could not be written at the end of it. */
export function assertOutputs(outputs: { file?: string; force?: boolean }[]): void {
  const targets = new Set<string>();
  for (const { file, force = false } of outputs) {
    if (file === undefined) continue;
    assertWritable(file, force);
    if (targets.has(targetOf(file))) throw new InputError(`${file} is named for two outputs. Give each its own file.`);
    targets.add(targetOf(file));
  }
}

/** A file being written. It replaces nothing until it is published, so a failure leaves the old file whole. */
export class Output {
  readonly #file: string;
  readonly #descriptor: number;
  #draft: string | null = null;

  /** With `keep`, carries on after that many bytes of the file that is there. */
  constructor(file: string, keep = 0) {
    this.#file = file;
    this.#descriptor = this.#attempt(() => {
      const existing = statOf(file);
      if (keep > 0) fs.truncateSync(file, keep);
      // A device or a pipe must not be replaced by a file.
      if (keep > 0 || (existing && !existing.isFile())) return fs.openSync(file, 'a');
      this.#draft = draftBeside(targetOf(file));
      drafts.add(this.#draft);
      return fs.openSync(this.#draft, 'wx', existing?.mode);
    });
  }

  #attempt<Result>(action: () => Result): Result {
    try {
      return action();
    } catch (error) {
      throw new Failure(`Cannot write ${this.#file}: ${causeOf(error)}.`);
    }
  }

  write(data: string | Uint8Array): void {
    this.#attempt(() => fs.writeFileSync(this.#descriptor, data));
  }

  /** Gives the file its name. Later writes still go to it. */
  publish(): void {
    const draft = this.#draft;
    if (draft === null) return;
    this.#attempt(() => {
      fs.fsyncSync(this.#descriptor);
      fs.renameSync(draft, targetOf(this.#file));
    });
    drafts.delete(draft);
    this.#draft = null;
  }

  close(): void {
    this.publish();
    this.#attempt(() => fs.closeSync(this.#descriptor));
  }
}

export function writeOutput(file: string, data: string | Uint8Array): void {
  const output = new Output(file);
  output.write(data);
  output.close();
}
