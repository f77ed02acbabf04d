import { HIGH_STATES } from '../core/definitions.ts';
import { type ComponentTable, ofEveryAgent } from './definition.ts';

/** More changes of schedule than this in a second are thrashing. */
export const MOST_CHANGES = 20;

/** The record of what an agent did. No decision reads it. */
export const RECORD_COMPONENTS = {
  faults: ofEveryAgent({
    anchorX: 'float',
    anchorZ: 'float',
    wanting: 'int',
    /** The schedule that the running one interrupted, and the last two times it swung back like that. */
    interrupted: 'int',
    swungBetween: 'int',
    swungAt: 'int',
    swungBeforeAt: 'int',
    /** The ticks of its latest changes of schedule, as a ring, and the place of the oldest. 0 is none. */
    changedAt: ['int', MOST_CHANGES],
    oldestChange: 'byte',
    /** Its deeds so far as one growing number, and the seconds for which it has wanted something and added none. */
    deeds: 'float',
    idleFor: 'int',
  }),
  tally: ofEveryAgent({
    highState: 'byte',
    ticksIn: ['int', HIGH_STATES.length],
    shots: 'int',
    hits: 'int',
    hitsTaken: 'int',
    damageDealt: 'float',
    damageTaken: 'float',
    /** The share of the damage that it dealt which fell on bystanders, and whether it was hurt as one itself. */
    bystanderDamage: 'float',
    hurtAsBystander: 'byte',
    coverChanges: 'int',
    healed: 'float',
    revives: 'int',
    distance: 'float',
    fell: 'byte',
    fellAt: 'place',
  }),
} as const satisfies ComponentTable;
