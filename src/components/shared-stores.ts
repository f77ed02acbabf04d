import type { Arena } from '../ecs/arena.ts';
import { createPlaces } from './agent-stores.ts';
import { SECTORS, SQUAD_SIZE } from './codes.ts';

export interface Counts {
  /** One more than the largest entity id. */
  entities: number;
  doors: number;
  teams: number;
  squads: number;
  waves: number;
  scripts: number;
}

/** The stores of objects, squads, teams and the run itself. */
export function createSharedStores(arena: Arena, { entities, doors, teams, squads, waves, scripts }: Counts) {
  const { floats, ints, bytes } = arena;
  return {
    run: {
      tick: ints(1),
      seed: ints(1),
      agentTicks: floats(1),
      alarm: bytes(1),
      /** 0 while the run goes on. */
      ending: bytes(1),
      winner: ints(1),
      stuck: ints(1),
      dithering: ints(1),
    },
    position: createPlaces(arena, entities),
    entity: { kind: bytes(entities), index: ints(entities), claimant: ints(entities * teams) },
    /** By the door's index in the level. `barred` is locked and shut. */
    door: { open: bytes(doors), locked: bytes(doors), barred: bytes(doors), shutsAt: ints(doors), shutting: ints(1) },
    vault: { open: bytes(entities), drilled: ints(entities) },
    bag: { state: bytes(entities), vault: ints(entities) },
    ammoBox: { magazines: ints(entities) },
    team: {
      goal: bytes(teams),
      keys: bytes(teams),
      secured: ints(teams),
      escaped: ints(teams),
      standing: ints(teams),
      visitedAt: ints(teams * SECTORS),
    },
    /** The tick at which each wave arrives; 0 before it is called, -1 once it has come. */
    wave: { arrivesAt: ints(waves) },
    script: { state: bytes(scripts), step: ints(scripts), actor: ints(scripts), hitsAtStart: ints(scripts) },
    squad: {
      team: ints(squads),
      size: bytes(squads),
      members: ints(squads * SQUAD_SIZE),
      /** Defenders at their posts have no common objective. */
      posted: bytes(squads),
      /** Its team has the `squad` brain. */
      tactical: bytes(squads),
      leader: ints(squads),
      standing: bytes(squads),
      centre: createPlaces(arena, squads),
      objective: createPlaces(arena, squads),
      /** The next stretch of the leader's way there. Everyone marches to it, and so takes the same doors. */
      stage: createPlaces(arena, squads),
      stagedAt: ints(squads),
      hasObjective: bytes(squads),
      objectiveSince: ints(squads),
      /** The vault, bag or exit at the objective. */
      site: ints(squads),
      approach: ints(squads),
      approachStop: ints(squads),
      threat: createPlaces(arena, squads),
      enemy: ints(squads),
      enemyKnownAt: ints(squads),
      enemies: bytes(squads),
      contactAt: ints(squads),
      sneaking: bytes(squads),
      answeredAlarm: bytes(squads),

      phaseEndsAt: ints(squads),
      fightingSince: ints(squads),
      /** How many members have an enemy in view. */
      engaged: bytes(squads),
      /** No new tactic starts before this tick. */
      restsUntil: ints(squads),
      /** How many members stood when the tactic began. */
      startedWith: bytes(squads),
    },
  };
}
