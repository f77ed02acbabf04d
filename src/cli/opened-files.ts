import { unwatchFile, watchFile } from 'node:fs';
import type { Plugin } from '../api/plugin.ts';
import { InputError } from '../core/errors.ts';
import type { Change, Subject } from '../core/opened.ts';
import { loadScene } from '../scene/index.ts';
import { piecesOf, readInput } from './input.ts';
import { besideScene } from './scenes.ts';

/** Milliseconds. Polling outlasts editors that save by replacing the file, and works on network drives. */
const POLL_INTERVAL = 200;

/** The only files of the user's that the page may have: the opened one, and those that loading it asks for. */
export class OpenedFiles {
  readonly #opened: Subject;
  readonly #plugins: Plugin[];
  readonly #onChange: (change: Change) => void;
  readonly #onSceneChange = (): void => this.#onChange('scene');
  readonly #pluginFiles = new Set<string>();
  #beside = new Set<string>();

  constructor(opened: Subject, plugins: Plugin[], onChange: (change: Change) => void) {
    this.#opened = opened;
    this.#plugins = plugins;
    this.#onChange = onChange;
    if (opened.kind !== 'shipped') this.#watch(opened.file, this.#onSceneChange);
  }

  #watch(file: string, listener: () => void): void {
    watchFile(file, { interval: POLL_INTERVAL, persistent: false }, (now, before) => {
      // A file that is missing from the start is reported once, with every figure zero.
      if (now.ctimeMs !== before.ctimeMs || now.size !== before.size) listener();
    });
  }

  watchPlugin(file: string): void {
    if (!this.#pluginFiles.has(file)) this.#watch(file, () => this.#onChange('plugin'));
    this.#pluginFiles.add(file);
  }

  async readMain(): Promise<Uint8Array | AsyncIterable<Uint8Array>> {
    const { kind, file } = this.#opened;
    if (kind === 'shipped') throw new InputError('No file is open.');
    if (kind === 'trace') return piecesOf(file);
    const bytes = await readInput(file);
    await this.#followReferences(bytes);
    return bytes;
  }

  async readBeside(path: string): Promise<Uint8Array> {
    const file = besideScene(this.#opened.file, path);
    if (!this.#beside.has(file)) throw new InputError(`${path} is not a file of the open scene.`);
    return readInput(file);
  }

  async #followReferences(bytes: Uint8Array): Promise<void> {
    const needed = new Set<string>();
    const readFile = (path: string): Promise<Uint8Array> => {
      const file = besideScene(this.#opened.file, path);
      needed.add(file);
      if (!this.#beside.has(file)) this.#watch(file, this.#onSceneChange);
      this.#beside.add(file);
      return readInput(file);
    };
    // The page meets the same fault, and shows it.
    await loadScene(bytes, { readFile, plugins: this.#plugins }).catch(() => {});
    for (const file of this.#beside) if (!needed.has(file)) unwatchFile(file);
    this.#beside = needed;
  }
}
