import type { Frame } from '../../core/views.ts';
import type { Scene } from '../../scene/index.ts';
import type { History } from './history.ts';

/** A run that can be played in either direction, whether simulated or recorded. */
export interface Run {
  /** As it began. */
  readonly scene: Scene;
  readonly seed: number;
  readonly history: History;
  /** The playhead. */
  readonly tick: number;
  /** The last tick that `history` covers. */
  readonly horizon: number;
  /** Whether nothing comes after the horizon. */
  readonly complete: boolean;
  /** In order, and holding at least those just before the playhead. */
  readonly frames: readonly Frame[];
  /** Goes to a tick, or as near as the run allows. */
  seek(tick: number): void;
}
