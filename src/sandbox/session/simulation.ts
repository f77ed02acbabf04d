import type { Plugin } from '../../api/plugin.ts';
import type { Command, TimedCommand } from '../../core/commands.ts';
import { toTicks } from '../../core/units.ts';
import type { Frame } from '../../core/views.ts';
import type { Level } from '../../level/level.ts';
import type { Scene } from '../../scene/index.ts';
import {
  command,
  createWorld,
  isOver,
  onEvent,
  readFrame,
  restore,
  type Snapshot,
  snapshot,
  step,
  tickOf,
  type World,
} from '../../sim/index.ts';
import { History } from './history.ts';
import { BLEND_TICKS } from './moment.ts';
import type { Run } from './run.ts';

export const SNAPSHOT_TICKS = 100;
/** The sandbox keeps all that happened, so even an endless scene stops here. */
export const MAX_TICKS = toTicks(2 * 60 * 60);
const KEPT_FRAMES = BLEND_TICKS + 2;
/** The unwatched future may take this many bytes of snapshots, and this many ticks. */
const LOOK_AHEAD = { bytes: 48e6, ticks: toTicks(600) };

export interface Start {
  scene: Scene;
  level: Level;
  seed: number;
  plugins: readonly Plugin[];
  commands: readonly TimedCommand[];
}

/**
 * A simulated run. One world stays at the playhead. Another goes ahead of it and leaves the events and the snapshots,
 * so that the timeline shows what is to come and no seek starts far from its goal.
 */
export class Simulation implements Run {
  readonly scene: Scene;
  readonly level: Level;
  readonly seed: number;
  readonly plugins: readonly Plugin[];
  readonly history = new History();
  /** At the playhead. Only to be read. */
  readonly world: World;
  frames: Frame[];
  /** In tick order. Replaced, never changed in place. */
  commands: readonly TimedCommand[];
  readonly #pioneer: World;
  /** One for every `SNAPSHOT_TICKS` up to the horizon. */
  readonly #snapshots: Snapshot[];

  constructor({ scene, level, seed, plugins, commands }: Start) {
    this.scene = scene;
    this.level = level;
    this.seed = seed;
    this.plugins = plugins;
    this.world = createWorld(scene, level, { seed, plugins });
    for (const next of commands) command(this.world, next);
    this.#snapshots = [snapshot(this.world)];
    this.commands = [...this.#snapshots[0].pending];
    this.#pioneer = createWorld(scene, level, { seed, plugins });
    restore(this.#pioneer, this.#snapshots[0]);
    this.frames = [readFrame(this.world)];
    onEvent(this.#pioneer, (event) => this.history.add(event));
  }

  get tick(): number {
    return tickOf(this.world);
  }

  get horizon(): number {
    return tickOf(this.#pioneer);
  }

  get complete(): boolean {
    return isOver(this.#pioneer) || this.horizon >= MAX_TICKS;
  }

  /** How far it is worth exploring unasked. */
  get lookAheadTo(): number {
    const affordable = Math.floor(LOOK_AHEAD.bytes / this.#snapshots[0].memory.length) * SNAPSHOT_TICKS;
    return this.tick + Math.min(affordable, LOOK_AHEAD.ticks);
  }

  /** Moves the horizon on by one tick. If a plugin throws, it stays where it was, and not halfway through that tick. */
  explore(): void {
    const { horizon } = this;
    try {
      step(this.#pioneer);
    } catch (error) {
      restore(this.#pioneer, snapshot(this.worldAt(horizon)));
      throw error;
    }
    if (this.horizon % SNAPSHOT_TICKS === 0) this.#snapshots[this.horizon / SNAPSHOT_TICKS] = snapshot(this.#pioneer);
  }

  seek(tick: number): void {
    while (this.horizon < tick && !this.complete) this.explore();
    const goal = Math.max(0, Math.min(tick, this.horizon));
    const firstKept = Math.max(0, goal - KEPT_FRAMES + 1);
    if (goal < this.tick || firstKept - this.tick > SNAPSHOT_TICKS) this.#rewind(firstKept);
    this.#advance(goal);
  }

  /** Sends a command at the playhead, in place of those that it `replaces`. An InputError leaves the run as it was. */
  issue(input: Command, replaces: (other: TimedCommand) => boolean = () => false): void {
    const timed = command(this.world, input);
    const kept = this.commands.filter((other) => other.tick < timed.tick || !replaces(other));
    this.commands = [...kept, timed].sort((a, b) => a.tick - b.tick);
    this.#branch();
  }

  /** Plays the run again as if these commands had never been sent. */
  withdraw(unwanted: readonly TimedCommand[]): void {
    const { tick } = this;
    const gone = new Set(unwanted);
    this.seek(Math.min(tick, this.commands.find((other) => gone.has(other))?.tick ?? tick));
    this.commands = this.commands.filter((other) => !gone.has(other));
    this.#branch();
    this.seek(tick);
  }

  /** A world of the caller's own, at a tick within the horizon. */
  worldAt(tick: number): World {
    const world = createWorld(this.scene, this.level, { seed: this.seed, plugins: this.plugins });
    restore(world, this.snapshotBefore(tick));
    while (tickOf(world) < Math.min(tick, this.horizon)) step(world);
    return world;
  }

  /** The last one kept at or before a tick within the horizon. */
  snapshotBefore(tick: number): Snapshot {
    const index = Math.floor(Math.min(tick, this.horizon) / SNAPSHOT_TICKS);
    return this.#withCommands(this.#snapshots[index], index * SNAPSHOT_TICKS);
  }

  /** A snapshot may be older than the latest change to the commands. */
  #withCommands(saved: Snapshot, from: number): Snapshot {
    const pending = [
      ...saved.pending.filter((next) => next.fromPlugin),
      ...this.commands.filter(({ tick }) => tick >= from),
    ];
    return { ...saved, pending: pending.sort((a, b) => a.tick - b.tick) };
  }

  #rewind(tick: number): void {
    restore(this.world, this.snapshotBefore(tick));
    this.frames = [readFrame(this.world)];
  }

  #advance(goal: number): void {
    while (this.tick < goal && !isOver(this.world)) {
      step(this.world);
      if (goal - this.tick < KEPT_FRAMES) this.frames = [...this.frames, readFrame(this.world)].slice(-KEPT_FRAMES);
    }
  }

  /** Forgets the future of the playhead. */
  #branch(): void {
    const now = this.#withCommands(snapshot(this.world), this.tick);
    restore(this.world, now);
    restore(this.#pioneer, now);
    this.history.forgetAfter(this.tick);
    this.#snapshots.length = Math.floor(this.tick / SNAPSHOT_TICKS) + 1;
  }
}
