import type { AgentSpec } from '../../core/definitions.ts';
import type { SimEvent } from '../../core/events.ts';
import { TICKS_PER_SECOND } from '../../core/units.ts';
import type { Point } from '../../core/vec3.ts';
import type { RunResult } from '../../core/views.ts';
import { scheduleName, statePath } from '../../hfsm/index.ts';
import { pointOf } from '../../mechanics/places.ts';
import type { World } from '../../sim/index.ts';
import { roomBefore } from '../../systems/rooms.ts';

export type Kind = 'number' | 'text' | 'flag' | 'other';

/** What an agent is doing, as its events have told so far. */
interface Doing {
  state: readonly string[];
  schedule: string | null;
  /** The rule that chose the schedule. */
  rule: string | null;
}

/** An event, with how things stood for its agent. */
export interface Situation extends Pick<Doing, 'schedule'> {
  event: SimEvent & Record<string, unknown>;
  spec: AgentSpec | null;
  state: readonly string[] | null;
  room: string | null;
  health: number | null;
  at: Point | null;
  alarm: boolean;
}

/** Follows one run's events. */
export class Follower {
  readonly world: World;
  /** Null until the run is over. */
  result: RunResult | null = null;
  readonly doing: Doing[];
  #alarm = false;

  constructor(world: World) {
    this.world = world;
    this.doing = world.machines.map((machine, agent) => ({
      state: statePath(machine, world.minds, agent),
      schedule: scheduleName(machine, world.minds, agent),
      rule: null,
    }));
  }

  /** 0 for anything but an agent's id. */
  entityOf(id: unknown): number {
    return this.world.agentsById.get(id as string) ?? 0;
  }

  specOf(id: unknown): AgentSpec | null {
    return this.world.roster[this.entityOf(id)];
  }

  situationOf(happened: SimEvent, agent: number): Situation {
    const { world } = this;
    const [event, alarm] = [happened as Situation['event'], this.#alarm];
    const own = event.at as Point | undefined;
    const place = Array.isArray(own) && own.length === 3 ? own : null;
    if (!agent) return { event, spec: null, state: null, schedule: null, room: null, health: null, at: place, alarm };
    return {
      event,
      spec: world.roster[agent],
      state: this.doing[agent].state,
      schedule: this.doing[agent].schedule,
      room: roomBefore(world, agent),
      health: world.components.health.points[agent],
      at: place ?? pointOf(world.components.position, agent),
      alarm,
    };
  }

  /** Call after everything else has seen the event. */
  pass(event: SimEvent, agent: number): void {
    const doing = this.doing[agent];
    if (event.type === 'alarm') this.#alarm = true;
    else if (event.type === 'state') {
      doing.state = event.to;
      if (event.from.length === 0) doing.schedule = doing.rule = null;
    } else if (event.type === 'schedule') {
      doing.schedule = event.to;
      doing.rule = event.rule;
    }
  }
}

type Reader = (situation: Situation, run: Follower) => unknown;

/** The fields that every event has, unless it has its own of that name. */
export const COMMON_FIELDS: Readonly<Record<string, readonly [Kind, Reader]>> = {
  seed: ['number', (_, { world }) => world.seed],
  tick: ['number', ({ event }) => event.tick],
  seconds: ['number', ({ event }) => event.tick / TICKS_PER_SECOND],
  event: ['text', ({ event }) => event.type],
  agent: ['text', () => null],
  team: ['text', ({ spec }) => spec?.team],
  role: ['text', ({ spec }) => spec?.role],
  room: ['text', ({ room }) => room],
  state: ['other', ({ state }) => state],
  schedule: ['text', ({ schedule }) => schedule],
  health: ['number', ({ health }) => health],
  x: ['number', ({ at }) => at?.[0]],
  y: ['number', ({ at }) => at?.[1]],
  z: ['number', ({ at }) => at?.[2]],
  alarm: ['flag', ({ alarm }) => alarm],
  byRole: ['text', ({ event }, run) => run.specOf(event.by)?.role],
  byTeam: ['text', ({ event }, run) => run.specOf(event.by)?.team],
  targetRole: ['text', ({ event }, run) => run.specOf(event.target)?.role],
  targetTeam: ['text', ({ event }, run) => run.specOf(event.target)?.team],
  winner: ['text', (_, { result }) => result?.winner],
  won: ['flag', ({ event, spec }, { result }) => result?.winners.includes((event.team ?? spec?.team) as string)],
};

/** Those that are known only once the run is over. */
export const FINAL_FIELDS = ['winner', 'won'];

export function readerOf(field: string): Reader {
  const common = Object.hasOwn(COMMON_FIELDS, field) ? COMMON_FIELDS[field][1] : () => null;
  // A plugin's event may have a field of any name, but these say which event it is.
  if (field === 'event' || field === 'seed') return common;
  return (situation, run) =>
    (Object.hasOwn(situation.event, field) ? situation.event[field] : common(situation, run)) ?? null;
}
