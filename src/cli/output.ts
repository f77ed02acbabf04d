import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { causeOf, Failure, isReaderGone } from './messages.ts';
import { isOnlyOutput } from './own-files.ts';
import { pause } from './pause.ts';
import { descriptorOf, statOf, targetOf } from './places.ts';

/** The status of a program that SIGPIPE has ended. */
const CUT_OFF = 141;

const drafts = new Set<string>();
process.on('exit', () => {
  for (const draft of drafts) fs.rmSync(draft, { force: true });
});

function draftBeside(target: string): string {
  return join(dirname(target), `.heistlab-${crypto.randomUUID()}.tmp`);
}

/** Gives this name a file of its own. A lock is on a name, so another command may be writing under a second one. */
function unshare(target: string): void {
  const copy = draftBeside(target);
  drafts.add(copy);
  fs.copyFileSync(target, copy);
  fs.renameSync(copy, target);
  drafts.delete(copy);
}

/** Node makes an inherited pipe or socket non-blocking, and then a slow reader has to be waited for. */
function writeAll(descriptor: number, bytes: Uint8Array): void {
  for (let at = 0; at < bytes.length; ) {
    try {
      at += fs.writeSync(descriptor, bytes, at);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EAGAIN') throw error;
      pause(1);
    }
  }
}

/** A file being written. It replaces nothing until it is published, so a failure leaves the old file whole. */
export class Output {
  readonly #file: string;
  readonly #descriptor: number;
  /** Opening `/dev/stdout` anew would lose the shell's place in the file, and its `>>`. */
  readonly #inherited: number | undefined;
  #draft: string | null = null;

  /** With `keep`, carries on after that many bytes of the file that is there. */
  constructor(file: string, keep = 0) {
    this.#file = file;
    this.#inherited = descriptorOf(file);
    this.#descriptor = this.#attempt(() => {
      if (this.#inherited !== undefined) return this.#inherited;
      const existing = statOf(file);
      if (keep > 0 && existing && existing.nlink > 1) unshare(targetOf(file));
      if (keep > 0) fs.truncateSync(file, keep);
      // A device or a pipe must not be replaced by a file.
      if (keep > 0 || (existing && !existing.isFile())) return fs.openSync(file, 'a');
      this.#draft = draftBeside(targetOf(file));
      drafts.add(this.#draft);
      return fs.openSync(this.#draft, 'wx', existing && Number(existing.mode));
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
    this.#attempt(() => {
      try {
        writeAll(this.#descriptor, typeof data === 'string' ? Buffer.from(data) : data);
      } catch (error) {
        if (!isReaderGone(error)) throw error;
        // Any other output is still worth finishing.
        if (isOnlyOutput()) process.exit(CUT_OFF);
      }
    });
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
    if (this.#inherited === undefined) this.#attempt(() => fs.closeSync(this.#descriptor));
  }
}

export function writeOutput(file: string, data: string | Uint8Array): void {
  const output = new Output(file);
  output.write(data);
  output.close();
}
