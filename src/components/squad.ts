import { GUN_SLOTS, LOSS_SLOTS, SQUAD_SIZE } from './codes.ts';
import type { ComponentTable } from './definition.ts';

export const SQUAD_COMPONENTS = {
  squad: {
    of: 'squad',
    all: true,
    fields: {
      team: 'int',
      size: 'byte',
      members: ['int', SQUAD_SIZE],
      /** Defenders at their posts have no common objective. */
      posted: 'byte',
      leader: 'int',
      standing: 'byte',
      centre: 'place',
      objective: 'place',
      /** The next stretch of the leader's way there. Everyone marches to it, and so takes the same doors. */
      stage: 'place',
      stagedAt: 'int',
      hasObjective: 'byte',
      objectiveSince: 'int',
      /** The thing at the objective, and what counts as having reached it. */
      site: 'int',
      arrival: 'byte',
      /** The site is not the one that its goal wants, but something that must come first. */
      diverted: 'byte',
      /** The way in that the seed picked, its next point, and whether the squad is still on it. */
      approach: 'int',
      approachStop: 'int',
      approaching: 'byte',
      threat: 'place',
      enemy: 'entity',
      enemyKnownAt: 'int',
      enemies: 'byte',
      contactAt: 'int',
      sneaking: 'byte',
      fightingSince: 'int',
      /** How many members have an enemy in view. */
      engaged: 'byte',
      engagedAt: 'int',
    },
  },
  /** The first `count` slots hold where enemies who were ready for a fight were last known to be, from when to when. */
  guns: {
    of: 'squad',
    all: true,
    fields: {
      count: 'byte',
      who: ['int', GUN_SLOTS],
      place: ['place', GUN_SLOTS],
      /** Where it was at `since`. */
      anchor: ['place', GUN_SLOTS],
      since: ['int', GUN_SLOTS],
      /** How it looked when it was last seen. The share of its health is 0 if it has only been heard. */
      health: ['float', GUN_SLOTS],
      crouched: ['byte', GUN_SLOTS],
      faceX: ['float', GUN_SLOTS],
      faceZ: ['float', GUN_SLOTS],
      /** From that sighting: when it will next be able to fire, and until when nothing will stop shots for it. */
      readyAt: ['int', GUN_SLOTS],
      openUntil: ['int', GUN_SLOTS],
      tick: ['int', GUN_SLOTS],
    },
  },
  /** Where and when its last few members fell. */
  losses: {
    of: 'squad',
    all: true,
    fields: { count: 'int', latest: 'int', place: ['place', LOSS_SLOTS], tick: ['int', LOSS_SLOTS] },
  },
  /** Someone in it was standing at the last review. */
  active: { of: 'squad' },
  /** Its team has the `squad` brain, and so tactics and orders. */
  tactical: {
    of: 'squad',
    fields: {
      /** The running tactic, from 1, or 0. */
      tactic: 'int',
      /** No new tactic starts before this tick. */
      restsUntil: 'int',
      /** How many members stood when the tactic began. */
      startedWith: 'byte',
    },
  },
} as const satisfies ComponentTable;
