import { MathUtils, Vector3 } from 'three';
import type { ResolvedScene } from '../../core/definitions.ts';
import type { SimEvent } from '../../core/events.ts';
import { AGENT_HEIGHT, CROUCHED_HEIGHT, TICK_SECONDS } from '../../core/units.ts';
import type { Point } from '../../core/vec3.ts';
import type { AgentView } from '../../core/views.ts';
import type { Level } from '../../level/level.ts';
import type { Moment } from '../session/moment.ts';
import { type ShownThing, thingsAt } from '../session/things.ts';
import { between, type Ink } from './draw/ink.ts';
import type { Layer } from './draw/layer.ts';
import { type TeamStyle, teamStyle } from './palette.ts';

/** An agent that is in the level, placed between two ticks. */
export interface Actor {
  view: AgentView;
  /** Its place in every frame's list. */
  index: number;
  at: Point;
  yaw: number;
  /** Metres from its feet to the top of its head. */
  height: number;
  down: boolean;
  style: TeamStyle;
  /** Set once its figure has been posed. */
  muzzle: Vector3;
}

/** A moment, with what every painter needs worked out once. */
export interface Instant {
  scene: ResolvedScene;
  moment: Moment;
  /** In ticks, and fractional. */
  time: number;
  seconds: number;
  /** Those that have happened by `time`. */
  events: readonly SimEvent[];
  actors: ReadonlyMap<string, Actor>;
  selected: Actor | undefined;
  /** The scene's things, and spawned entities. */
  placed: readonly ShownThing[];
}

/** An instant, and the things to draw it with. */
export interface Picture extends Instant {
  level: Level | null;
  things: Layer;
  ink: Ink;
  /** Shows through walls. */
  overInk: Ink;
  shows(point: Point): boolean;
}

/** Ticks since an event. It is put half-way through its step, so that a picture paused on its tick shows it. */
export function ageOf({ time }: { time: number }, event: SimEvent): number {
  return time - event.tick + 0.5;
}

function yawOf({ facing }: AgentView): number {
  return Math.atan2(facing[0], facing[1]);
}

export function readInstant(scene: ResolvedScene, moment: Moment): Instant {
  const { previous, current, alpha } = moment;
  const time = MathUtils.lerp(previous.tick, current.tick, alpha);

  const actors = new Map<string, Actor>();
  current.agents.forEach((view, index) => {
    if (!view.present) return;
    const earlier = previous.agents[index];
    const before = earlier?.present && earlier.id === view.id ? earlier : view;
    const turn = MathUtils.euclideanModulo(yawOf(view) - yawOf(before) + Math.PI, 2 * Math.PI) - Math.PI;
    const down = view.activity === 'down';
    actors.set(view.id, {
      view,
      index,
      at: between(before.pos, view.pos, alpha),
      yaw: yawOf(before) + turn * alpha,
      height: down ? 0.5 : view.crouched ? CROUCHED_HEIGHT + 0.2 : AGENT_HEIGHT,
      down,
      style: teamStyle(scene, view.team),
      muzzle: new Vector3(...view.pos).setY(view.pos[1] + 1.4),
    });
  });
  const events = moment.events.filter((event) => ageOf({ time }, event) >= 0);
  const selected = moment.selected === null ? undefined : actors.get(moment.selected);
  return {
    scene,
    moment,
    time,
    seconds: time * TICK_SECONDS,
    events,
    actors,
    selected,
    placed: thingsAt(scene, current),
  };
}
