import { HIGH_STATES } from '../core/definitions.ts';
import type { Arena } from '../ecs/arena.ts';
import { SUSPECTS } from '../level/sight.ts';
import { createPlaces } from './agent-stores.ts';
import { BELIEF_SLOTS } from './codes.ts';

/** More changes of schedule than this in a second are thrashing. */
export const MOST_CHANGES = 20;

/** What an agent knows, has claimed and has been told, and the record of what it did. */
export function createMindStores(arena: Arena, n: number) {
  const { floats, ints, bytes } = arena;
  const slots = n * BELIEF_SLOTS;
  return {
    senses: {
      range: floats(n),
      reactionTime: ints(n),
      /** The boxes that last blocked its view. */
      blockers: ints(n * SUSPECTS),
      /** It expects enemies, and so recognises them quickly. */
      wary: bytes(n),
      /** It cannot fire before this tick; until then it is also still surprised, if it was not wary. */
      reactsAt: ints(n),
      surprisedUntil: ints(n),
      shotAtTick: ints(n),
      /** Who has hit or narrowly missed it in this tick. */
      grazedBy: ints(n),
      contactAt: ints(n),
      reportsAt: ints(n),
      reviewsAt: ints(n),
      /** Something that it wants to look into. */
      clue: createPlaces(arena, n),
      suspiciousUntil: ints(n),
      heardAt: ints(n),
      /** It has proof of intruders: reason to raise the alarm. */
      evidence: bytes(n),
      /** Its own fallen body has been found by a teammate. */
      found: bytes(n),
      /** Something changed that its conditions do not show yet. */
      stale: bytes(n),
    },
    /** Its beliefs about enemies are the first `count` of its slots. */
    beliefs: {
      count: bytes(n),
      who: ints(slots),
      x: floats(slots),
      y: floats(slots),
      z: floats(slots),
      polygon: ints(slots),
      tick: ints(slots),
      awareness: floats(slots),
      source: bytes(slots),
      visible: bytes(slots),
      unaware: bytes(slots),
    },
    combat: {
      target: ints(n),
      /** The slot of the belief about its target. */
      slot: ints(n),
      distance: floats(n),
      stance: bytes(n),
      fleeingSince: ints(n),
      ralliedUntil: ints(n),
      wonAt: ints(n),
      outOfStation: bytes(n),
    },
    cover: {
      /** The claimed cover point, or -1. */
      point: ints(n),
      last: ints(n),
      since: ints(n),
      /** When it last reached any cover. */
      tookAt: ints(n),
      patience: ints(n),
      /** What it last sought cover for, as an index into the wishes. */
      purpose: bytes(n),
      flanked: bytes(n),
      /** Where the enemy is expected to show itself. */
      watch: createPlaces(arena, n),
    },
    duty: {
      job: ints(n),
      patient: ints(n),
      patientExposed: bytes(n),
      /** The door that it is opening, and the locked one that it must pick. */
      door: ints(n),
      lock: ints(n),
      post: createPlaces(arena, n),
      postFaceX: floats(n),
      postFaceZ: floats(n),
      patrolStop: ints(n),
      /** The running script, or -1. */
      script: ints(n),
      part: bytes(n),
      partner: ints(n),
      /** The squad's signal to carry out the moving half of its part. */
      go: bytes(n),
      /** Where its part takes it. */
      spot: createPlaces(arena, n),
      hasSpot: bytes(n),
      /** Its distance from the squad's objective, and when that was last known. */
      toObjective: floats(n),
      advancedAt: ints(n),
      atObjective: bytes(n),
      /** Scratch for the running task. */
      timer: ints(n),
      counter: ints(n),
      quietUntil: ints(n),
    },
    order: { kind: bytes(n), target: ints(n), place: createPlaces(arena, n), fromOutside: bytes(n), stay: bytes(n) },
    faults: {
      anchorX: floats(n),
      anchorZ: floats(n),
      wanting: ints(n),
      /** The schedule that the running one interrupted, and the last two times it swung back like that. */
      interrupted: ints(n),
      swungBetween: ints(n),
      swungAt: ints(n),
      swungBeforeAt: ints(n),
      /** The ticks of its latest changes of schedule, as a ring, and the place of the oldest. 0 is none. */
      changedAt: ints(n * MOST_CHANGES),
      oldestChange: bytes(n),
      /** Its deeds so far as one growing number, and the seconds for which it has wanted something and added none. */
      deeds: floats(n),
      idleFor: ints(n),
    },
    tally: {
      highState: bytes(n),
      ticksIn: ints(n * HIGH_STATES.length),
      shots: ints(n),
      hits: ints(n),
      hitsTaken: ints(n),
      damageDealt: floats(n),
      damageTaken: floats(n),
      coverChanges: ints(n),
      healed: floats(n),
      revives: ints(n),
      distance: floats(n),
      fell: bytes(n),
      fellAt: createPlaces(arena, n),
    },
  };
}
