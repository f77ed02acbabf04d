import type { Arena } from '../ecs/arena.ts';
import { type ColumnsOf, carveColumns } from '../ecs/component.ts';
import { MOST_LOOKOUTS } from '../level/lookouts.ts';
import { SECTORS } from './codes.ts';

export interface Counts {
  /** One more than the largest entity id. */
  entities: number;
  /** With the obstacles. */
  doors: number;
  teams: number;
  waves: number;
  scripts: number;
}

const RUN = {
  tick: 'int',
  seed: 'int',
  agentTicks: 'float',
  /** The best that any agent's has been, which bounds the search for listeners. */
  keenestHearing: 'float',
  /** Everyone knows that there are intruders, so nobody sneaks. */
  uproar: 'byte',
  /** 0 while the run goes on, and then a place in `game.endings`. */
  ending: 'byte',
  stuck: 'int',
  dithering: 'int',
} as const;
const TEAM = {
  goal: 'byte',
  keys: 'byte',
  won: 'byte',
  escaped: 'int',
  standing: 'int',
  visitedAt: ['int', SECTORS],
  searchedAt: ['int', MOST_LOOKOUTS],
} as const;
const WAVE = { arrivesAt: 'int' } as const;
const SCRIPT = { state: 'byte', step: 'int', actor: 'int', hitsAtStart: 'int' } as const;
const DOORWAYS = { open: 'byte', barred: 'byte', entity: 'int' } as const;

/** The state that belongs to no entity. */
export interface RunStores {
  run: ColumnsOf<typeof RUN>;
  team: ColumnsOf<typeof TEAM>;
  /** The tick at which each wave arrives; 0 before it is called, -1 once it has come. */
  wave: ColumnsOf<typeof WAVE>;
  script: ColumnsOf<typeof SCRIPT>;
  /** What blocks lines and routes now, by the barrier's index in the level: its doors, then its obstacles. `barred` is locked and shut. */
  doorways: ColumnsOf<typeof DOORWAYS>;
  /** For each team, who has claimed each entity. */
  claims: Int32Array;
  /** For each team, how it stands to each: a `RelationCode`. */
  relations: Uint8Array;
}

export function createRunStores(arena: Arena, counts: Counts): RunStores {
  return {
    run: carveColumns(arena, RUN, 1),
    team: carveColumns(arena, TEAM, counts.teams),
    wave: carveColumns(arena, WAVE, counts.waves),
    script: carveColumns(arena, SCRIPT, counts.scripts),
    doorways: carveColumns(arena, DOORWAYS, counts.doors),
    claims: arena.ints(counts.entities * counts.teams),
    relations: arena.bytes(counts.teams * counts.teams),
  };
}
