import { createAgentStores } from '../components/agent-stores.ts';
import { createMindStores } from '../components/mind-stores.ts';
import { createPluginStores, type PluginRoom } from '../components/plugin-stores.ts';
import { type Counts, createSharedStores } from '../components/shared-stores.ts';
import type { AgentStores, Stores, World } from '../components/world.ts';
import { type Arena, buildInArena } from '../ecs/arena.ts';
import { createMinds, resetMind } from '../hfsm/index.ts';
import type { Catalogue } from '../roles/catalogue.ts';

const agentStores = (arena: Arena, slots: number, room: PluginRoom = { numbers: 0, blasts: 0 }): AgentStores => ({
  ...createPluginStores(arena, slots, room),
  ...createAgentStores(arena, slots),
  ...createMindStores(arena, slots),
});

/** The names of the components that every agent has. */
export const AGENT_COMPONENTS = Object.keys(
  buildInArena((arena) => agentStores(arena, 0)).stores,
) as (keyof AgentStores)[];

export function createStores(
  agents: number,
  counts: Counts,
  { mindSize, pluginRoom }: Catalogue,
): { stores: Stores; memory: Uint8Array } {
  return buildInArena((arena) => ({
    ...agentStores(arena, agents + 1, pluginRoom),
    ...createSharedStores(arena, counts),
    minds: createMinds({ capacity: agents + 1, ...mindSize }, arena.ints),
    squadMinds: createMinds({ capacity: counts.squads, words: 1, schedules: 0 }, arena.ints),
  }));
}

/** Zeroes one owner's share of every array in a store that has `owners` equal shares. */
function clearShare(store: object, owner: number, owners: number): void {
  if (ArrayBuffer.isView(store)) {
    const values = store as Uint8Array;
    const width = values.length / owners;
    values.fill(0, owner * width, (owner + 1) * width);
  } else for (const part of Object.values(store)) clearShare(part, owner, owners);
}

export function clearAgent(world: World, agent: number): void {
  for (const name of AGENT_COMPONENTS) clearShare(world[name], agent, world.lastAgent + 1);
  resetMind(world.minds, agent);
}

export function clearSquad(world: World, squad: number): void {
  clearShare(world.squad, squad, world.squad.size.length);
  resetMind(world.squadMinds, squad);
}
