// The small integers that stores hold in place of names.

/** Entity ids count from 1. */
export const NOBODY = 0;
export const NO_PART = 0;
/** Further than anything, in centimetres, and still a small integer. */
export const ANY_DISTANCE = 0x3fffffff;
/** A tick long before the run, for things that have not happened. */
export const NEVER = -1_000_000;

export const Life = { absent: 0, standing: 1, knocked: 2, dead: 3, escaped: 4 } as const;
export const Source = { seen: 0, heard: 1, told: 2 } as const;
export const Stance = { attack: 0, allOut: 1, defend: 2, flee: 3 } as const;
export const Pace = { creep: 0, walk: 1, jog: 2, run: 3 } as const;
export const RouteState = { none: 0, following: 1, arrived: 2, doorShut: 3, blocked: 4, obstructed: 5 } as const;
export const Look = { ahead: 0, point: 1, target: 2, heading: 3 } as const;
export const Trigger = { hold: 0, ready: 1, atWill: 2, suppress: 3, sustained: 4 } as const;
export const ScriptState = { waiting: 0, due: 1, running: 2, over: 3 } as const;

// These follow the order of the lists in core/.
export const StationCode = { point: 0, front: 1, middle: 2, rear: 3, overwatch: 4 } as const;
export const RelationCode = { hostile: 0, neutral: 1, allied: 2 } as const;
export const OrderCode = { free: 0, follow: 1, hold: 2, cue: 3, guard: 4, goTo: 5, use: 6 } as const;

/** Whom an order from outside was given to. */
export const Commanded = { no: 0, agent: 1, team: 2 } as const;
/** How far along a `goTo` is that does not end on arrival. */
export const Stay = { no: 0, going: 1, arrived: 2 } as const;

/** Each purpose has its own random stream, so that a change to one disturbs no other. */
export const Purpose = { aim: 0, wait: 1, explore: 2, dodge: 3, plan: 4, plugin: 5 } as const;
export const PURPOSES = Object.keys(Purpose).length;

export const BELIEF_SLOTS = 8;
export const GUN_SLOTS = 8;
export const LOSS_SLOTS = 4;
export const BLAST_SLOTS = 4;
export const ROUTE_CORNERS = 12;
export const ROUTE_DOORS = 6;
export const SQUAD_SIZE = 12;
/** Buckets in which a team remembers when it last visited each part of the level. */
export const SECTORS = 256;
