import type { Frame } from '../../core/views.ts';
import type { Scene } from '../../scene/index.ts';
import type { Trace } from '../../sim/trace.ts';
import { countUpTo, History } from './history.ts';
import { type Glossaries, glossariesFor } from './meanings.ts';
import type { Run } from './run.ts';

/** A trace played from its frames, with no simulation. */
export class Recording implements Run {
  readonly scene: Scene;
  readonly seed: number;
  readonly version: string;
  readonly history = new History();
  readonly frames: readonly Frame[];
  readonly horizon: number;
  readonly complete = true;
  /** The trace as it was read. */
  readonly file: File;
  tick: number;
  readonly #recorded: Glossaries | undefined;
  /** The scene from each change to a number of the rules on. */
  readonly #tuned: { tick: number; scene: Scene }[];

  constructor({ header, frames, events, commands }: Trace, file: File) {
    this.scene = header.scene;
    this.seed = header.seed;
    this.version = header.version;
    this.frames = frames;
    this.file = file;
    this.tick = frames[0].tick;
    this.horizon = frames[frames.length - 1].tick;
    for (const event of events) this.history.add(event);
    this.#recorded = header.glossaries;
    this.#tuned = [{ tick: -1, scene: this.scene }];
    for (const command of commands) {
      const [section, group, name] = command.type === 'set' ? command.path.split('.') : [];
      if (command.type !== 'set' || section !== 'tuning') continue;
      const { scene } = this.#tuned[this.#tuned.length - 1];
      const tuning = { ...scene.tuning, [group]: { ...scene.tuning[group], [name]: Number(command.value) } };
      this.#tuned.push({ tick: command.tick, scene: { ...scene, tuning } });
    }
  }

  glossariesAt(tick: number): Glossaries {
    return glossariesFor(this.#tuned[countUpTo(this.#tuned, tick) - 1].scene, [], this.#recorded);
  }

  seek(tick: number): void {
    this.tick = Math.max(this.frames[0].tick, Math.min(tick, this.horizon));
  }
}
