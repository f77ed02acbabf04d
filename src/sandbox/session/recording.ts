import type { Frame } from '../../core/views.ts';
import type { Scene } from '../../scene/index.ts';
import type { Trace } from '../../sim/trace.ts';
import { History } from './history.ts';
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

  constructor({ header, frames, events }: Trace, file: File) {
    this.scene = header.scene;
    this.seed = header.seed;
    this.version = header.version;
    this.frames = frames;
    this.file = file;
    this.tick = frames[0].tick;
    this.horizon = frames[frames.length - 1].tick;
    for (const event of events) this.history.add(event);
  }

  seek(tick: number): void {
    this.tick = Math.max(this.frames[0].tick, Math.min(tick, this.horizon));
  }
}
