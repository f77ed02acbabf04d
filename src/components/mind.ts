import { SUSPECTS } from '../level/sight.ts';
import { BELIEF_SLOTS } from './codes.ts';
import { type ComponentTable, ofEveryAgent } from './definition.ts';

/** What an agent knows, has claimed and has been told. */
export const MIND_COMPONENTS = {
  senses: ofEveryAgent({
    range: 'float',
    /** The cosines of half its field of view. */
    cosAtEase: 'float',
    cosWary: 'float',
    hearing: 'float',
    noticing: 'float',
    memory: 'int',
    reactionTime: 'int',
    /** The boxes that last blocked its view. */
    blockers: ['int', SUSPECTS],
    /** It expects enemies, and so recognises them quickly. */
    wary: 'byte',
    /** It cannot fire before this tick; until then it is also still surprised, if it was not wary. */
    reactsAt: 'int',
    surprisedUntil: 'int',
    shotAtTick: 'int',
    /** Who has hit or narrowly missed it in this tick. */
    grazedBy: 'entity',
    contactAt: 'int',
    reportsAt: 'int',
    reviewsAt: 'int',
    /** Something that it wants to look into. */
    clue: 'place',
    suspiciousUntil: 'int',
    heardAt: 'int',
    noise: 'place',
    /** It has proof of intruders. */
    evidence: 'byte',
    /** Its own fallen body has been found by a teammate. */
    found: 'byte',
  }),
  /** Its beliefs about enemies are the first `count` of its slots. */
  beliefs: ofEveryAgent({
    count: 'byte',
    who: ['int', BELIEF_SLOTS],
    x: ['float', BELIEF_SLOTS],
    y: ['float', BELIEF_SLOTS],
    z: ['float', BELIEF_SLOTS],
    polygon: ['int', BELIEF_SLOTS],
    tick: ['int', BELIEF_SLOTS],
    awareness: ['float', BELIEF_SLOTS],
    source: ['byte', BELIEF_SLOTS],
    visible: ['byte', BELIEF_SLOTS],
    unaware: ['byte', BELIEF_SLOTS],
  }),
  /** An agent takes stock when it has news: that is its rhythm of decision, and so part of the run. */
  attention: ofEveryAgent({ hasNews: 'byte' }),
  combat: ofEveryAgent({
    target: 'int',
    /** The slot of the belief about its target. */
    slot: 'int',
    distance: 'float',
    stance: 'byte',
    fleeingSince: 'int',
    ralliedUntil: 'int',
    wonAt: 'int',
    outOfStation: 'byte',
  }),
  cover: ofEveryAgent({
    /** The claimed cover point, or -1. */
    point: 'int',
    last: 'int',
    since: 'int',
    /** When it last reached any cover. */
    tookAt: 'int',
    patience: 'int',
    /** What it last sought cover for, as an index into the wishes. */
    purpose: 'byte',
    flanked: 'byte',
    /** Where the enemy is expected to show itself. */
    watch: 'place',
  }),
  /** What it has claimed. */
  duty: ofEveryAgent({
    job: 'int',
    /** Another agent that it is to see to. */
    patient: 'int',
    /** A thing that takes one pair of hands at a time, while it has its turn. */
    turn: 'int',
    /** Work in its way, such as a lock, which comes before its job. */
    chore: 'int',
    /** The running script, or -1. */
    script: 'int',
  }),
  post: ofEveryAgent({ place: 'place', faceX: 'float', faceZ: 'float', patrolStop: 'int' }),
  /** Its part in its squad's tactic. `go` is the squad's signal to carry out the moving half of it. */
  part: ofEveryAgent({ code: 'int', partner: 'entity', go: 'byte' }),
  /** A place that it has picked, or been given. */
  errand: ofEveryAgent({ spot: 'place', hasSpot: 'byte' }),
  /** Its distance from the squad's objective, and when that was last known. */
  advance: ofEveryAgent({ toObjective: 'float', advancedAt: 'int', atObjective: 'byte' }),
  /** For the running task to use as it likes. */
  scratch: ofEveryAgent({ timer: 'int', counter: 'int' }),
  voice: ofEveryAgent({ quietUntil: 'int' }),
  order: ofEveryAgent({ kind: 'byte', target: 'int', place: 'place', fromOutside: 'byte', stay: 'byte' }),
  /** What a brain's `think` last decided. */
  decision: {
    of: 'agent',
    fields: {
      option: 'int',
      nextAt: 'int',
      /** 1 while the way to `goal` has yet to be planned, 2 once it has. */
      going: 'byte',
      goal: 'place',
      pace: 'byte',
      blocked: 'byte',
      target: 'entity',
      trigger: 'byte',
      use: 'entity',
      looks: 'byte',
      lookX: 'float',
      lookZ: 'float',
      crouch: 'byte',
      /** One more than its place in `STRIKES`; 0 for none. */
      strike: 'byte',
    },
  },
} as const satisfies ComponentTable;
