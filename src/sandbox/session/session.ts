import { batch, computed, signal } from '@preact/signals';
import type { Command, Overrides, TimedCommand } from '../../core/commands.ts';
import { InputError } from '../../core/errors.ts';
import type { SimEvent } from '../../core/events.ts';
import { TICKS_PER_SECOND } from '../../core/units.ts';
import type { Frame } from '../../core/views.ts';
import type { Scene } from '../../scene/index.ts';
import { sceneAfterSet } from '../../sim/set-command.ts';
import { type Breakpoint, trips } from './breakpoints.ts';
import { Driver, isDriving } from './driver.ts';
import { countUpTo, type EventOf } from './history.ts';
import { type Glossaries, glossariesFor } from './meanings.ts';
import { BLEND_TICKS, EVENT_TICKS, type Moment } from './moment.ts';
import { plainCause } from './reasons.ts';
import { Recording } from './recording.ts';
import type { Run } from './run.ts';
import { Simulation } from './simulation.ts';
import { scenesAlong } from './tuning.ts';

export const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 8];
/** A longer gap between pictures, such as a spell in a background tab, is not made up for. */
const LONGEST_GAP_SECONDS = 0.2;

/** A run and its playhead, as signals. It touches neither the page nor a clock. */
export class Session {
  readonly run: Run;
  /** The same run, unless that is a recording. */
  readonly live: Simulation | null;
  /** The scene without its overrides. */
  readonly base: Scene;
  readonly tick = signal(0);
  readonly playing = signal(false);
  readonly speed = signal(1);
  readonly selected = signal<string | null>(null);
  /** The key of a `ShownThing`. A selected agent comes before it. */
  readonly selectedThing = signal<string | null>(null);
  readonly commands = signal<readonly TimedCommand[]>([]);
  readonly horizon = signal(0);
  readonly breakpoints = signal<readonly Breakpoint[]>([]);
  /** What stopped the run at this tick. */
  readonly hit = signal<SimEvent | null>(null);
  readonly driver = signal<Driver | null>(null);
  /** The share of the way from the tick before to this one. */
  #alpha = 1;

  readonly frame = computed((): Frame => {
    void this.commands.value;
    const { frames } = this.run;
    return frames[countUpTo(frames, this.tick.value) - 1];
  });

  readonly atEnd = computed((): boolean => {
    void this.commands.value;
    return this.tick.value >= this.horizon.value && this.run.complete;
  });

  /** As text, so that other commands do not have every scene resolved again. */
  readonly #settings = computed(() => JSON.stringify(this.commands.value.filter(({ type }) => type === 'set')));
  readonly #scenes = computed(() =>
    scenesAlong(this.run.scene, JSON.parse(this.#settings.value), this.live?.plugins ?? []),
  );

  /** The scene with the values in force from this tick on. */
  readonly sceneNow = computed((): Scene => this.#sceneAt(this.tick.value));
  /** The scene with every value that differs from the file, whenever it was set. */
  readonly sceneTuned = computed((): Scene => this.#sceneAt(Number.POSITIVE_INFINITY));
  readonly tuned = computed((): Overrides => this.sceneTuned.value.overrides);

  constructor(run: Run, base: Scene = run.scene) {
    this.run = run;
    this.live = run instanceof Simulation ? run : null;
    this.base = base;
    this.publish();
  }

  /** Brings the signals up to date with the run. */
  publish(): void {
    batch(() => {
      if (this.tick.peek() !== this.run.tick) this.hit.value = null;
      this.tick.value = this.run.tick;
      this.horizon.value = this.run.horizon;
      if (this.live) this.commands.value = this.live.commands;
    });
  }

  select(agent: string | null, thing: string | null = null): void {
    batch(() => {
      this.selected.value = agent;
      this.selectedThing.value = thing;
    });
  }

  play(): void {
    if (this.atEnd.value) this.seek(0);
    this.playing.value = true;
  }

  pause(): void {
    this.#alpha = 1;
    this.playing.value = false;
  }

  toggle(): void {
    if (this.playing.value) this.pause();
    else this.play();
  }

  seek(tick: number): void {
    batch(() => {
      this.handBack();
      this.#alpha = 1;
      this.run.seek(tick);
      this.publish();
    });
  }

  /** Pauses, with every agent back under its own brain. */
  rest(): void {
    this.pause();
    this.handBack();
  }

  /** Pauses on a moment, with someone to look at. */
  visit(tick: number, agent?: string | null): void {
    batch(() => {
      this.pause();
      this.seek(tick);
      if (agent) this.selected.value = agent;
    });
  }

  stepBy(ticks: number): void {
    this.pause();
    if (ticks !== 1) this.seek(this.run.tick + ticks);
    else this.#playTicks(1);
  }

  /** Plays what fits in the time since the last picture. */
  elapse(seconds: number): void {
    if (!this.playing.value) return;
    this.#alpha += Math.max(0, Math.min(seconds, LONGEST_GAP_SECONDS)) * TICKS_PER_SECOND * this.speed.value;
    const ticks = Math.max(0, Math.ceil(this.#alpha) - 1);
    this.#alpha -= ticks;
    this.#playTicks(ticks);
  }

  /** Goes to the next event within the horizon that trips a breakpoint. False if there is none. */
  runToBreakpoint(): boolean {
    const event = this.#findHit(this.run.tick, this.run.horizon);
    if (event) this.#stopAt(event);
    return Boolean(event);
  }

  /** Changes the run from the playhead on. A new value for a parameter replaces its later ones. */
  send(input: Command): void {
    const live = this.#simulation();
    // The world would queue a bad value behind another of this tick, and refuse it only when the run goes on.
    if (input.type === 'set') sceneAfterSet(this.sceneNow.value, input, live.plugins);
    live.issue(input, (other) => input.type === 'set' && other.type === 'set' && other.path === input.path);
    this.publish();
  }

  withdraw(commands: readonly TimedCommand[]): void {
    if (commands.some(isDriving)) this.driver.value = null;
    this.#simulation().withdraw(commands);
    this.publish();
  }

  /** Gives an agent to the user, forgetting how it was driven later on and all later orders. */
  takeOver(agent: string): void {
    this.handBack();
    const { tick } = this.run;
    const isForgotten = (other: TimedCommand): boolean =>
      isDriving(other) || (other.type === 'order' && other.tick > tick);
    this.#simulation().issue({ type: 'control', agent, control: 'external' }, isForgotten);
    this.driver.value = new Driver(agent);
    this.selected.value = agent;
    this.publish();
  }

  handBack(): void {
    const agent = this.driver.value?.agent;
    this.driver.value = null;
    if (agent !== undefined) this.send({ type: 'control', agent, control: 'ai' });
  }

  ending(): EventOf<'end'> | undefined {
    return this.run.history.landmarks.findLast((event) => event.type === 'end');
  }

  /** What to draw now. */
  picture(): Pick<Moment, 'previous' | 'current' | 'alpha' | 'earlier' | 'events'> {
    const { frames, tick, history } = this.run;
    const time = tick - 1 + this.#alpha;
    const index = Math.min(countUpTo(frames, Math.ceil(time) - 1), frames.length - 1);
    const [previous, current] = [frames[Math.max(index - 1, 0)], frames[index]];
    return {
      previous,
      current,
      alpha: current.tick > previous.tick ? Math.min(1, (time - previous.tick) / (current.tick - previous.tick)) : 1,
      earlier: frames.slice(Math.max(index - 1 - BLEND_TICKS, 0), Math.max(index - 1, 0)),
      events: history.between(tick - EVENT_TICKS, tick),
    };
  }

  /** With the values in force from a tick on. */
  #sceneAt(tick: number): Scene {
    const scenes = this.#scenes.value;
    return scenes[Math.max(countUpTo(scenes, tick) - 1, 0)].scene;
  }

  glossariesAt(tick: number): Glossaries {
    if (this.run instanceof Recording) return this.run.glossariesAt(tick);
    return glossariesFor(this.#sceneAt(tick), this.live?.plugins ?? []);
  }

  /** Why an event happened, in plain words and with the numbers of its own time. Empty if it has no cause. */
  causeOf(event: SimEvent): string {
    // An own brain's options are its schedules, and the rule that runs one says only that it was chosen.
    const decision = event.type === 'schedule' && this.run.history.decisionAt(event.agent, event.tick);
    if (decision && decision.doing === event.to) return decision.because;
    return plainCause(event, this.glossariesAt(event.tick - 1));
  }

  #simulation(): Simulation {
    if (!this.live) throw new InputError('A recording cannot be changed.');
    return this.live;
  }

  #findHit(after: number, last: number): SimEvent | undefined {
    const breakpoints = this.breakpoints.value;
    if (breakpoints.length === 0) return undefined;
    return this.run.history.between(after, last).find((event) => breakpoints.some((point) => trips(point, event)));
  }

  #stopAt(event: SimEvent): void {
    this.pause();
    if (event.tick !== this.run.tick) this.seek(event.tick);
    this.publish();
    if ('agent' in event) this.selected.value = event.agent;
    this.hit.value = event;
  }

  #playTicks(count: number): void {
    const { run } = this;
    const isAtEnd = (): boolean => run.complete && run.tick >= run.horizon;
    let hit: SimEvent | undefined;
    for (let i = 0; i < count && !hit && !isAtEnd(); i++) {
      for (const next of this.driver.value?.commands(this.#simulation().world) ?? []) this.#simulation().issue(next);
      run.seek(run.tick + 1);
      hit = this.#findHit(run.tick - 1, run.tick);
    }
    batch(() => {
      this.publish();
      if (hit) this.#stopAt(hit);
      if (!isAtEnd()) return;
      this.pause();
      this.driver.value = null;
    });
  }
}
