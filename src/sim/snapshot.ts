import type { Overrides, TimedCommand } from '../core/commands.ts';
import { InputError } from '../core/errors.ts';
import { mix } from '../core/random.ts';
import { loadState } from './amendments.ts';
import type { Amendments, World } from './world.ts';

/** The whole state of a run at one tick. It can be posted to a worker. */
export interface Snapshot {
  sceneHash: string;
  levelKey: string;
  /** Those that the run began with. */
  overrides: Overrides;
  seed: number;
  memory: Uint8Array;
  amendments: Amendments;
  pending: TimedCommand[];
}

export function snapshot(world: World): Snapshot {
  const { origin, level, seed, memory, amendments, pending } = world;
  return {
    sceneHash: origin.hash,
    levelKey: level.key,
    overrides: origin.overrides,
    seed,
    memory: memory.slice(),
    amendments,
    pending: [...pending],
  };
}

/** Puts any world made from the same scene and overrides back to the snapshot's tick. */
export function restore(world: World, saved: Snapshot): void {
  if (saved.sceneHash !== world.scene.hash || saved.memory.length !== world.memory.length) {
    throw new InputError('this snapshot is of another scene');
  }
  const own = world.origin.overrides;
  const other = Object.keys({ ...own, ...saved.overrides }).find((path) => own[path] !== saved.overrides[path]);
  if (other !== undefined) throw new InputError(`this snapshot is of a run that began with another value of ${other}`);
  if (saved.levelKey !== world.level.key)
    throw new InputError('this snapshot is of a run on another bake of the level');
  world.seed = saved.seed;
  loadState(world, saved.memory, saved.amendments, saved.pending);
}

/** Apart from its caller, so that engines compile the loop once instead of in every call. */
function stir(words: Int32Array, halves: Int32Array): void {
  let low = halves[0];
  let high = halves[1];
  for (let i = 0; i < words.length; i++) {
    low = Math.imul(low ^ words[i], 0x9e3779b1);
    low ^= low >>> 15;
    high = (Math.imul((high << 13) | (high >>> 19), 0x85ebca6b) + low) | 0;
    halves[0] = low;
    halves[1] = high;
  }
}

/** 64 bits over every store, for telling runs apart. It is no defence against forgery. */
export function hashWorld({ memory }: World): string {
  const halves = Int32Array.of(1, 2);
  stir(new Int32Array(memory.buffer), halves);
  const [low, high] = halves;
  const hex = (bits: number): string => (bits >>> 0).toString(16).padStart(8, '0');
  return hex(mix(high, low)) + hex(mix(low, high));
}
