import type { Relation } from './relations.ts';
import type { Heading, Point } from './vec3.ts';

/** `cue` releases a hold; `free` ends any order. */
export const ORDERS = ['free', 'follow', 'hold', 'cue', 'guard', 'goTo', 'use'] as const;
export type Order = (typeof ORDERS)[number];

/** Who owns an agent's health. */
export const VITALS = ['world', 'host'] as const;
export type Vitals = (typeof VITALS)[number];

export type ParameterValue = number | string | boolean;
export type Overrides = Record<string, ParameterValue>;

/** All outside input. Agents, teams and objects are named by id. */
export type Command =
  /**
   * To one `agent`, or to a whole `team`. `target` is the teammate to guard or the object to use. A `goTo` ends on
   * arrival, unless it is to `stay`.
   */
  | { type: 'order'; order: Order; team?: string; agent?: string; target?: string; at?: Point; stay?: boolean }
  | { type: 'set'; path: string; value: ParameterValue }
  | { type: 'reseed'; seed: number }
  /** Takes an agent away from its brain, or hands it back. */
  | { type: 'control'; agent: string; control: 'ai' | 'external' }
  /** Moves an external agent under the level's rules until the next `steer`. A `move` of length 1 is a run. */
  | { type: 'steer'; agent: string; move: Heading; facing?: Heading; crouch?: boolean }
  /** An external agent works the nearest door, vault, bag, alarm panel or fallen teammate, until done or it walks off. */
  | { type: 'use'; agent: string }
  /** Taken as given, on the ground or off it. An agent with a brain carries on from there. */
  | { type: 'setPose'; agent: string; pos: Point; facing?: Heading; crouch?: boolean }
  /** One shot at an agent or a point, if the weapon is ready. An empty magazine reloads instead. */
  | { type: 'fire'; agent: string; target?: string; at?: Point }
  | { type: 'damage'; agent: string; amount: number; by?: string }
  /** Exactly this. 0 knocks the agent down, and more gets it up. */
  | { type: 'setHealth'; agent: string; health: number }
  | { type: 'noise'; at: Point; radius: number; agent?: string }
  | { type: 'setDoor'; id: string; open?: boolean; locked?: boolean }
  | { type: 'spawn'; team: string; role: string; at: Point; id?: string; control?: 'ai' | 'external'; vitals?: Vitals }
  | { type: 'remove'; agent: string }
  | { type: 'setRelation'; teams: [string, string]; relation: Relation }
  | AddedCommands[keyof AddedCommands];

/** A plugin in TypeScript adds its commands here by declaration merging. */
export interface AddedCommands extends Record<never, never> {}

/** Those that no feature adds. */
// biome-ignore format: a list
export const ENGINE_COMMANDS = [
  'order', 'set', 'reseed', 'control', 'steer', 'use', 'setPose', 'fire', 'damage', 'noise', 'spawn', 'remove',
  'setRelation', 'setHealth',
] as const satisfies readonly Command['type'][];

/** A command applies at the start of the step that takes the world from `tick` to `tick + 1`. */
export type TimedCommand = Command & {
  tick: number;
  /** A plugin sent it, and will again in a replay, so it is no part of the run's input. */
  fromPlugin?: true;
};
