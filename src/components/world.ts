import type { AgentSpec, ResolvedScene } from '../core/definitions.ts';
import type { SimEvent } from '../core/events.ts';
import type { Machine, Minds } from '../hfsm/index.ts';
import type { Level } from '../level/level.ts';
import type { createAgentStores } from './agent-stores.ts';
import type { createMindStores } from './mind-stores.ts';
import type { createPluginStores } from './plugin-stores.ts';
import type { createSharedStores } from './shared-stores.ts';

export type AgentStores = ReturnType<typeof createAgentStores> &
  ReturnType<typeof createMindStores> &
  ReturnType<typeof createPluginStores>;

export type Stores = AgentStores & ReturnType<typeof createSharedStores> & { minds: Minds; squadMinds: Minds };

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
  /** The team, and the x and z, of each of `agents`. */
  teams: Int32Array;
  places: Float64Array;
  cellOf: Int32Array;
  /** The answer to the latest query. */
  found: Int32Array;
}

/** Entity ids of each kind, in id order and so in the order of the scene. */
export type Entities = Record<'doors' | 'vaults' | 'bags' | 'alarmPanels' | 'ammoBoxes' | 'exits', readonly number[]>;

export interface World extends Stores, Entities {
  /** Every store, as one block. */
  memory: Uint8Array;
  scene: ResolvedScene;
  level: Level;
  /** Agents are the entities from 1 to this. */
  lastAgent: number;
  /** By agent; null for a free slot. */
  roster: (AgentSpec | null)[];
  machines: Machine<World>[];
  squadMachine: Machine<World>;
  /** Doors, vaults, alarm panels and ammo boxes by their ids in the scene. */
  sites: ReadonlyMap<string, number>;
  /** The place of each plugin's number among those of an agent. */
  numberNames: ReadonlyMap<string, number>;
  grid: Grid;
  /** Events are only made while this is true. */
  listening: boolean;
  events: SimEvent[];
}
