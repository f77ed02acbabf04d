import type { Role } from './role.ts';

export const rifleman: Role = {
  about: 'The shared tree with nothing added; the usual leader',
  traits: { aggressiveness: 0.5, agility: 0.5, endurance: 0.5 },
  health: 100,
  speed: 4.2,
  sightRange: 34,
  reactionTime: 0.3,
  stealth: 0,
  magazines: 6,
  medkits: 0,
  shield: 0,
  weapon: 'rifle',
  station: 'middle',
  rules: {},
};
