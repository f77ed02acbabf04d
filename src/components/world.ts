import type { AgentSpec, ResolvedScene } from '../core/definitions.ts';
import type { SimEvent } from '../core/events.ts';
import type { TicksOf, TuningOf } from '../core/settings.ts';
import type { Thing } from '../core/things.ts';
import type { Registry } from '../ecs/registry.ts';
import type { Machine, Minds } from '../hfsm/index.ts';
import type { Level } from '../level/level.ts';
import type { StoresOf } from './definition.ts';
import type { Game } from './game.ts';
import type { ENGINE_COMPONENTS } from './index.ts';
import type { RunStores } from './run-stores.ts';
import type { ENGINE_TUNING } from './tuning/index.ts';

// A plugin in TypeScript adds its own to these five by declaration merging, as every shipped feature does.
export interface Components extends StoresOf<typeof ENGINE_COMPONENTS> {}
export interface Resources extends Record<never, never> {}
export interface Tuning extends TuningOf<typeof ENGINE_TUNING> {}
export interface Ticks extends TicksOf<typeof ENGINE_TUNING> {}
export interface Params extends Record<never, never> {}

/** The agents in each cell of the ground plan. Rebuilt from positions in every tick, so it is not state. */
export interface Grid {
  minX: number;
  minZ: number;
  cellsPerMetre: number;
  columns: number;
  rows: number;
  /** Cell c holds `agents[start[c]]` up to `agents[start[c + 1]]`. */
  start: Int32Array;
  agents: Int32Array;
  /** The team as a bit, and the x and z, of each of `agents`. */
  teams: Int32Array;
  places: Float64Array;
  cellOf: Int32Array;
  /** Those present when they were last sorted. Any change of membership, or a restore, makes another list. */
  filed: readonly number[];
  /** The answer to the latest query. */
  found: Int32Array;
}

/** A bitECS world. Its entities are, in id order: agents, squads, things and spares. */
export interface World extends RunStores {
  /** Every store, as one block. */
  memory: Uint8Array;
  components: Components;
  /** The plugins' state that belongs to no entity. */
  resources: Resources;
  registry: Registry;
  /** The kernel's records: of agents, of squads' tactics and of squads' plans. */
  minds: Minds;
  squadMinds: Minds;
  planMinds: Minds;
  /** The numbers of the rules, in their own units, and again the times among them in whole ticks. */
  tuning: Tuning;
  ticks: Ticks;
  /** For each team, whether it may use each tactic. */
  switchedOn: Uint8Array;
  /** Each plugin's parameters, under its name. */
  params: Params;
  game: Game;
  scene: ResolvedScene;
  level: Level;
  /** Agents are the entities from 1 to this, and squads those from there to `lastSquad`. */
  lastAgent: number;
  lastSquad: number;
  /** Spare entities are those from this one on. */
  firstSpare: number;
  /** By agent; null for a free slot. */
  roster: (AgentSpec | null)[];
  /** By entity, what the scene says of each thing. */
  things: (Thing | null)[];
  machines: Machine<World>[];
  /** Everyone in the roster, and every thing, by id. */
  agentsById: Map<string, number>;
  sites: Map<string, number>;
  grid: Grid;
  /** Events are only made while this is true. */
  listening: boolean;
  events: SimEvent[];
}
