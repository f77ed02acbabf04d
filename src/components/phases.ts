/** Squads take stock once in this many ticks. */
export const SQUAD_REVIEW_EVERY = 4;

/** The phases of a tick, in order. */
export const PHASES = {
  arrive: 'Waves come in, effects wear off, and everyone is filed by place',
  sense: 'Agents look, and scripts start',
  review: 'Each squad takes stock of itself and pools what its members believe',
  plan: "Each squad's goal picks its objective",
  assign: 'Jobs end and are handed out',
  order: 'Orders lapse and are given',
  tactics: "Each squad's machine picks its tactic and hands out parts",
  think: "Each agent's brain writes its intents",
  move: 'Bodies turn, avoid each other and move',
  work: 'Work on things and teammates advances',
  strike: 'Shots, blows and blasts land',
  wound: 'The hurt react, and those with no health fall',
  leave: 'Agents and loot leave the level',
  judge: 'Heads are counted, and the run may end',
} as const;
export type Phase = keyof typeof PHASES;

/** These run only in the ticks in which squads take stock. */
export const SQUAD_PHASES: readonly Phase[] = ['review', 'plan', 'assign', 'order', 'tactics'];
