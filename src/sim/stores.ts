import { createAgentStores } from '../components/agent-stores.ts';
import { type Arena, buildInArena } from '../components/arena.ts';
import { createMindStores } from '../components/mind-stores.ts';
import { type Counts, createSharedStores } from '../components/shared-stores.ts';
import type { Stores, World } from '../components/world.ts';
import { createMinds, resetMind } from '../hfsm/index.ts';

const agentStores = (
  arena: Arena,
  slots: number,
): ReturnType<typeof createAgentStores> & ReturnType<typeof createMindStores> => ({
  ...createAgentStores(arena, slots),
  ...createMindStores(arena, slots),
});

/** The names of the components that every agent has. */
export const AGENT_COMPONENTS = Object.keys(buildInArena((arena) => agentStores(arena, 0)).stores) as (keyof ReturnType<
  typeof agentStores
>)[];

export function createStores(
  agents: number,
  counts: Counts,
  mindSize: { words: number; schedules: number },
): { stores: Stores; memory: Uint8Array } {
  return buildInArena((arena) => ({
    ...agentStores(arena, agents + 1),
    ...createSharedStores(arena, counts),
    minds: createMinds({ capacity: agents + 1, ...mindSize }, arena.ints),
    squadMinds: createMinds({ capacity: counts.squads, words: 1, schedules: 0 }, arena.ints),
  }));
}

/** Zeroes the agent's share of every store that it has. */
export function clearAgent(world: World, agent: number): void {
  const clear = (store: object): void => {
    if (!ArrayBuffer.isView(store)) Object.values(store).forEach(clear);
    else {
      const values = store as Uint8Array;
      const width = values.length / (world.lastAgent + 1);
      values.fill(0, agent * width, (agent + 1) * width);
    }
  };
  for (const name of AGENT_COMPONENTS) clear(world[name]);
  resetMind(world.minds, agent);
}
