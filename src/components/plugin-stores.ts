import type { Arena } from '../ecs/arena.ts';
import { createPlaces } from './agent-stores.ts';

/** How many of each an agent has. Both are 0 in a world with no plugin. */
export interface PluginRoom {
  numbers: number;
  blasts: number;
}

/** What plugins keep for each agent: their named numbers, and the blasts that have yet to go off. */
export function createPluginStores(arena: Arena, n: number, room: PluginRoom) {
  const { floats, ints } = arena;
  const slots = n * room.blasts;
  return {
    plugin: { numbers: floats(n * room.numbers) },
    /** A slot whose tick has passed is free. */
    blast: {
      landsAt: ints(slots),
      place: createPlaces(arena, slots),
      radius: floats(slots),
      damage: floats(slots),
      loudness: ints(slots),
    },
  };
}

export const BLAST_SLOTS = 4;
