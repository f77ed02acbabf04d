import { BLAST_SLOTS, PURPOSES, ROUTE_CORNERS, ROUTE_DOORS } from './codes.ts';
import { type ComponentTable, ofEveryAgent } from './definition.ts';

/** Who an agent is and what its body does. Distances are metres and times are ticks unless a name says otherwise. */
export const BODY_COMPONENTS = {
  position: { of: 'any', fields: { x: 'float', y: 'float', z: 'float', polygon: 'int' } },
  role: ofEveryAgent({
    team: 'int',
    squad: 'int',
    station: 'byte',
    wave: 'int',
    external: 'byte',
    phase: 'byte',
    /** Its role has its own tree, so no squad gives it work. */
    apart: 'byte',
  }),
  traits: ofEveryAgent({ aggressiveness: 'float', agility: 'float', endurance: 'float' }),
  health: ofEveryAgent({
    life: 'byte',
    points: 'float',
    max: 'float',
    damageFactor: 'float',
    /** Lost in this tick, until the health system has reacted. */
    wound: 'float',
    woundedBy: 'entity',
    bleedsOutAt: 'int',
  }),
  /** Only `setHealth` changes its health: a hit is an event, no medic treats it, and it does not bleed out. */
  hostVitals: { of: 'agent' },
  /**
   * A host put it where it is, at tick `at`, so it may be off the ground; its polygon is that of the nearest. The two
   * places hold only through the phase `move`.
   */
  posed: { of: 'agent', fields: { at: 'int', pose: 'place', ground: 'place' } },
  /** An external agent on its way to the place of its order. */
  sent: { of: 'agent' },
  /** These two follow `health.life`: in the level, fallen or not, and on its feet. */
  present: { of: 'agent' },
  standing: { of: 'agent' },
  stunned: { of: 'agent', timed: true, shown: true, about: 'It cannot see, move, fire or work.' },
  /** Off the ground on a link, it neither thinks, walks, fires nor works. If it falls, it lands `below`. */
  climbing: { of: 'agent', fields: { activity: 'byte', below: 'place' } },
  body: ofEveryAgent({
    faceX: 'float',
    faceZ: 'float',
    crouched: 'byte',
    turning: 'byte',
    /** The step that it means to take in this tick, and the length of the last one. */
    stepX: 'float',
    stepZ: 'float',
    stride: 'float',
    /** Its stride, fading after it stops: the hands take a moment to settle. */
    sway: 'float',
    /** It was in mid-run in the last tick, and cannot stop dead. */
    running: 'byte',
    /** Someone was in its way when it last looked. */
    crowded: 'byte',
    /** How far a host moved it in this tick. */
    carried: 'float',
    runStride: 'float',
    walkStride: 'float',
    /** The share of its pace that its load leaves it. */
    paceLeft: 'float',
    turnCos: 'float',
    turnSin: 'float',
    stealth: 'float',
  }),
  weapon: ofEveryAgent({
    damage: 'float',
    interval: 'float',
    spread: 'float',
    range: 'float',
    goodRange: 'float',
    loudness: 'int',
    aimTime: 'int',
    reloadTime: 'int',
    burstTime: 'int',
    restTime: 'int',
    /** How long it has held its aim. */
    aimed: 'int',
    readyAt: 'float',
    burstEndsAt: 'int',
    bursts: 'int',
    firedAt: 'int',
    heardUntil: 'int',
    /** It holds its fire for someone in the way, and is taken to be doing so until this tick. */
    maskedUntil: 'int',
  }),
  ammo: ofEveryAgent({ loaded: 'int', magazine: 'int', spare: 'int', reloadEndsAt: 'int' }),
  /** A blow that it has begun. */
  melee: { of: 'agent', fields: { move: 'byte', landsAt: 'int', victim: 'entity' } },
  /** The blasts and noises that it has set off, until they land. A slot whose tick is 0 is free. */
  blast: {
    of: 'agent',
    fields: {
      landsAt: ['int', BLAST_SLOTS],
      place: ['place', BLAST_SLOTS],
      radius: ['float', BLAST_SLOTS],
      damage: ['float', BLAST_SLOTS],
      loudness: ['int', BLAST_SLOTS],
    },
  },
  /** What the current task wants. Systems carry it out. */
  intent: ofEveryAgent({
    look: 'byte',
    lookX: 'float',
    lookZ: 'float',
    crouch: 'byte',
    /** It has picked its spot with its teammates in mind, and is not to be nudged off it. */
    keepsClose: 'byte',
    trigger: 'byte',
    use: 'entity',
    /** An external agent's stick, and the shot that a command asked of it. */
    moveX: 'float',
    moveZ: 'float',
    shoot: 'byte',
    aimX: 'float',
    aimY: 'float',
    aimZ: 'float',
    aimAt: 'entity',
  }),
  work: ofEveryAgent({ done: 'int', needed: 'int' }),
  route: ofEveryAgent({
    state: 'byte',
    corners: ['float', ROUTE_CORNERS * 3],
    count: 'byte',
    next: 'byte',
    /** Whether the corners stop short of the goal for want of room. */
    cut: 'byte',
    doors: ['int', ROUTE_DOORS],
    doorCount: 'byte',
    /** The links and breaches still ahead. */
    hurdles: 'byte',
    /** The shut door that it has come up against. */
    door: 'int',
    goal: 'place',
    plannedAt: 'int',
    remaining: 'float',
    /** The length of the route past the next corner. */
    beyond: 'float',
    stride: 'float',
    /** Ticks for which it has gained no ground. */
    stalled: 'int',
    squeezesUntil: 'int',
    nearest: 'float',
  }),
  random: ofEveryAgent({ key: 'int', draws: ['int', PURPOSES] }),
} as const satisfies ComponentTable;
