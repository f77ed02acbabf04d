import type { Arena } from '../ecs/arena.ts';
import { PURPOSES, ROUTE_CORNERS, ROUTE_DOORS } from './codes.ts';

/** Who an agent is and what its body does. Distances are metres and times are ticks unless a name says otherwise. */
export function createAgentStores({ floats, ints, bytes }: Arena, n: number) {
  return {
    role: { team: ints(n), squad: ints(n), station: bytes(n), wave: ints(n), external: bytes(n), phase: bytes(n) },
    traits: { aggressiveness: floats(n), agility: floats(n), endurance: floats(n) },
    health: {
      life: bytes(n),
      points: floats(n),
      max: floats(n),
      damageFactor: floats(n),
      /** Lost in this tick, until the health system has reacted. */
      wound: floats(n),
      bleedsOutAt: ints(n),
      medkits: ints(n),
    },
    shield: { points: floats(n), max: floats(n), raised: bytes(n) },
    body: {
      faceX: floats(n),
      faceZ: floats(n),
      crouched: bytes(n),
      turning: bytes(n),
      /** The step that it means to take in this tick, and the length of the last one. */
      stepX: floats(n),
      stepZ: floats(n),
      stride: floats(n),
      /** Its stride, fading after it stops: the hands take a moment to settle. */
      sway: floats(n),
      /** It was in mid-run in the last tick, and cannot stop dead. */
      running: bytes(n),

      /** Someone was in its way when it last looked. */
      crowded: bytes(n),
      /** How far a host moved it in this tick. */
      carried: floats(n),
      runStride: floats(n),
      walkStride: floats(n),
      turnCos: floats(n),
      turnSin: floats(n),
      stealth: floats(n),
      bag: ints(n),
    },
    weapon: {
      damage: floats(n),
      interval: floats(n),
      spread: floats(n),
      range: floats(n),
      goodRange: floats(n),
      loudness: ints(n),
      aimTime: ints(n),
      reloadTime: ints(n),
      burstTime: ints(n),
      restTime: ints(n),
      /** How long it has held its aim. */
      aimed: ints(n),
      readyAt: floats(n),
      burstEndsAt: ints(n),
      bursts: ints(n),
      firedAt: ints(n),
      heardUntil: ints(n),
    },
    ammo: { loaded: ints(n), magazine: ints(n), spare: ints(n), reloadEndsAt: ints(n) },
    melee: { move: bytes(n), landsAt: ints(n), victim: ints(n) },
    /** What the current task wants. Systems carry it out. */
    intent: {
      look: bytes(n),
      lookX: floats(n),
      lookZ: floats(n),
      crouch: bytes(n),
      trigger: bytes(n),
      use: ints(n),
      /** An external agent's stick, and the shot that a command asked of it. */
      moveX: floats(n),
      moveZ: floats(n),
      shoot: bytes(n),
      aimX: floats(n),
      aimY: floats(n),
      aimZ: floats(n),
      aimAt: ints(n),
    },
    work: { done: ints(n), needed: ints(n) },
    route: {
      state: bytes(n),
      corners: floats(n * ROUTE_CORNERS * 3),
      count: bytes(n),
      next: bytes(n),
      /** Whether the corners stop short of the goal for want of room. */
      cut: bytes(n),
      doors: ints(n * ROUTE_DOORS),
      doorCount: bytes(n),
      /** The shut door that it has come up against. */
      door: ints(n),
      goal: createPlaces({ floats, ints }, n),
      remaining: floats(n),
      /** The length of the route past the next corner. */
      beyond: floats(n),
      stride: floats(n),
      /** Ticks for which it has gained no ground. */
      stalled: ints(n),
      squeezesUntil: ints(n),
      nearest: floats(n),
    },
    random: { key: ints(n), draws: ints(n * PURPOSES) },
  };
}

/** A point on the ground for each entity. */
export interface Places {
  x: Float64Array;
  y: Float64Array;
  z: Float64Array;
  polygon: Int32Array;
}

export function createPlaces({ floats, ints }: Pick<Arena, 'floats' | 'ints'>, n: number): Places {
  return { x: floats(n), y: floats(n), z: floats(n), polygon: ints(n) };
}
