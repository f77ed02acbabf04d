import type { Plugin } from '../api/plugin.ts';
import type { World as GameWorld } from '../components/world.ts';
import type { ParameterValue, TimedCommand } from '../core/commands.ts';
import type { SimEvent } from '../core/events.ts';
import type { Catalogue } from '../plugins/catalogue.ts';
import type { Scene } from '../scene/scene.ts';
import type { Program } from './program.ts';

/** What commands have changed that is not a number, and so cannot lie in the stores. Never changed in place. */
export interface Amendments {
  sets: readonly { path: string; value: ParameterValue }[];
  spawns: readonly { agent: number; id: string; team: string; role: string }[];
}

export interface World extends GameWorld {
  /** The scene with every `set` command so far applied. */
  scene: Scene;
  /** The scene and seed that the run began with. */
  origin: Scene;
  seed: number;
  plugins: readonly Plugin[];
  catalogue: Catalogue;
  /** The systems of a tick, and of one in which squads take stock. */
  program: Program;
  /** The stores at tick 0. */
  initial: Uint8Array;
  amendments: Amendments;
  /** Commands whose tick has not come, in order. */
  pending: TimedCommand[];
  /** A step is under way, so any command comes from a plugin. */
  stepping: boolean;
  listeners: ((event: SimEvent) => void)[];
}
