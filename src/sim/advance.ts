import { checkOptions, InputError } from '../core/errors.ts';
import { TICK_SECONDS, TICKS_PER_SECOND } from '../core/units.ts';
import type { Heading, Point } from '../core/vec3.ts';
import type { AgentView, Frame } from '../core/views.ts';
import { readFrame } from './read.ts';
import { isOver, step, tickOf } from './step.ts';
import type { World } from './world.ts';

export interface AdvanceOptions {
  /** Called before each tick: the place to send poses and other commands. */
  beforeStep?(world: World): void;
  /** Seconds that one call plays at most, so that a tab back from the background does not race. 1 unless given. */
  longest?: number;
}

export interface FrameBetween extends Frame {
  /** The ticks that this call took. */
  steps: number;
  /** From 0 to 1: how far its poses are from those of the tick before to those of `tick`. */
  share: number;
}

interface Clock {
  /** The part of a tick that has passed since the last. */
  owed: number;
  before: Frame;
  latest: Frame;
  /** A reset or restore gives the world a new list, even if it comes back to the same tick. */
  pending: World['pending'];
}

/** Metres in one tick beyond which a move is a jump to another place, and is not drawn on its way. */
const TELEPORT = 3;
/** Sixty sixtieths of a second add up to a hair less than one. */
const ROUNDING = 1e-9;

const clocks = new WeakMap<World, Clock>();

function clockOf(world: World): Clock {
  const known = clocks.get(world);
  if (known?.pending === world.pending && known.latest.tick === tickOf(world)) return known;
  const frame = readFrame(world);
  const clock = { owed: 0, before: frame, latest: frame, pending: world.pending };
  clocks.set(world, clock);
  return clock;
}

function pointBetween(from: Point, to: Point, share: number): Point {
  const [x, y, z] = [to[0] - from[0], to[1] - from[1], to[2] - from[2]];
  if (x * x + y * y + z * z > TELEPORT * TELEPORT) return to;
  return [from[0] + x * share, from[1] + y * share, from[2] + z * share];
}

function headingBetween(from: Heading, to: Heading, share: number): Heading {
  const x = from[0] + (to[0] - from[0]) * share;
  const z = from[1] + (to[1] - from[1]) * share;
  const length = Math.sqrt(x * x + z * z);
  return length < 1e-6 ? to : [x / length, z / length];
}

function frameBetween(before: Frame, latest: Frame, share: number): Frame {
  const agents = new Map(before.agents.map((agent) => [agent.id, agent]));
  const things = new Map(before.things.map((thing) => [thing.entity, thing]));
  const posed = (agent: AgentView): AgentView => {
    const was = agents.get(agent.id);
    if (!was?.present) return agent;
    const facing = headingBetween(was.facing, agent.facing, share);
    return { ...agent, pos: pointBetween(was.pos, agent.pos, share), facing };
  };
  return {
    ...latest,
    agents: latest.agents.map(posed),
    things: latest.things.map((thing) => {
      const was = things.get(thing.entity);
      return was?.kind === thing.kind ? { ...thing, pos: pointBetween(was.pos, thing.pos, share) } : thing;
    }),
  };
}

/**
 * Lets `seconds` pass, in as many whole ticks as are due, and gives the frame to draw. Its positions and facings lie
 * between the last two ticks, so they move smoothly at any frame rate, one tick late.
 */
export function advance(world: World, seconds: number, options: AdvanceOptions = {}): FrameBetween {
  checkOptions('advance', options, ['beforeStep', 'longest']);
  const { beforeStep, longest = 1 } = options;
  if (!Number.isFinite(seconds)) throw new InputError(`advance: expected a number of seconds, not ${String(seconds)}`);
  if (!(longest >= TICK_SECONDS)) throw new InputError(`advance: longest must be ${TICK_SECONDS} seconds or more`);
  let clock = clockOf(world);
  // A page's first frame can be stamped a little before the moment that it was asked for.
  const ticks = clock.owed + Math.min(Math.max(seconds, 0), longest) * TICKS_PER_SECOND;
  const due = Math.floor(ticks + ROUNDING);
  let steps = 0;
  for (; steps < due && !isOver(world); steps++) {
    beforeStep?.(world);
    step(world);
    // Only the last two are drawn.
    if (steps < due - 2 && !isOver(world)) continue;
    clock.before = clock.latest;
    clock.latest = readFrame(world);
  }
  // A listener may have started the world again.
  clock = clockOf(world);
  clock.owed = Math.max(0, ticks - due);
  const share = isOver(world) ? 1 : clock.owed;
  return { ...frameBetween(clock.before, clock.latest, share), steps, share };
}
