import { Pace } from '../components/codes.ts';
import type { World } from '../components/world.ts';
import type { Point } from '../core/vec3.ts';
import { scheduleName } from '../hfsm/index.ts';
import type { StrikeName } from '../mechanics/arms.ts';
import { type Believed, holds, readBeliefs, readSelf, readTeammates, type Self, type Teammate } from './kit/agents.ts';
import { readSquad, squadOf } from './kit/squads.ts';

export const PACES = Object.keys(Pace) as (keyof typeof Pace)[];

/** What an agent is to do until its brain next thinks. With nothing given, it stands and holds its fire. */
export interface Decision {
  /** One of the brain's `options`. It shows as the agent's schedule. */
  doing?: string;
  /** Why, in a few words, for the inspector and the trace. */
  because?: string;
  goTo?: Point;
  /** In place of `goTo`: a `point` from `kit.findCover`, which it claims. */
  cover?: number;
  /** In place of `goTo`: a thing or a teammate, by id or entity, to go to and work. */
  use?: string | number;
  /** `run` unless given. */
  pace?: keyof typeof Pace;
  /** The id of an enemy that it knows of, or `true` for the nearest. It fires while that is in view and in range. */
  shoot?: string | boolean;
  /** `bursts`, the default; `sustained`, with no rest between them; or `blind`, at where the enemy is believed to be. */
  fire?: 'bursts' | 'sustained' | 'blind';
  /** The blow that it strikes, in place of a shot, while its target is within arm's reach. */
  strike?: StrikeName;
  /** Where it keeps its weapon while it has no shot. It looks the way that it goes, unless given. */
  aimAt?: Point;
  /** While it stands still. */
  crouch?: boolean;
  /** An empty magazine is changed unasked. */
  reload?: boolean;
}

/** All that an agent knows. Each part is worked out when it is first read. */
export class Outlook {
  readonly #world: World;
  readonly #agent: number;
  #self?: Self;
  #enemies?: Believed[];
  #teammates?: Teammate[];

  constructor(world: World, agent: number) {
    this.#world = world;
    this.#agent = agent;
  }

  get self(): Self {
    this.#self ??= readSelf(this.#world, this.#agent);
    return this.#self;
  }

  /** Those that it has recognised, nearest first. */
  get enemies(): Believed[] {
    this.#enemies ??= readBeliefs(this.#world, this.#agent).filter(({ awareness }) => awareness >= 1);
    return this.#enemies;
  }

  get teammates(): Teammate[] {
    this.#teammates ??= readTeammates(this.#world, this.#agent);
    return this.#teammates;
  }

  /** Where its team's goal would have its squad go. */
  get objective(): Point | null {
    return readSquad(this.#world, squadOf(this.#world, this.#agent)).objective;
  }

  /** The entity that it has been sent to work, and the teammate that it could best treat; 0 for none. */
  get job(): number {
    return this.#world.components.duty.job[this.#agent];
  }

  get patient(): number {
    return this.#world.components.duty.patient[this.#agent];
  }

  /** What it decided last time. */
  get doing(): string | null {
    return scheduleName(this.#world.machines[this.#agent], this.#world.minds, this.#agent);
  }

  /** Whether it found no way to where it was last sent. */
  get blocked(): boolean {
    return this.#world.components.decision.blocked[this.#agent] === 1;
  }

  /** Any of the conditions that rules can name, such as `underFire`. */
  is(condition: string): boolean {
    return holds(this.#world, this.#agent, condition);
  }
}

/** A way to decide, in place of the state machine. It gets the same body, senses, navigation and limits of aim. */
export interface Brain {
  about?: string;
  /** The names that a decision's `doing` can have. */
  options?: readonly string[];
  /** Schedules of the game that `doing` can name too. One runs to its end, and then the brain thinks again. */
  borrows?: readonly string[];
  /** Seconds between thinks: 0.2 unless given. It also thinks at once when it is hurt or finds or loses an enemy. */
  every?: number;
  think(world: World, agent: number, outlook: Outlook): Decision | undefined;
}
