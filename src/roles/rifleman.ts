import type { RoleData } from '../api/plugin.ts';

export const rifleman: RoleData = {
  about: 'The shared tree with nothing added; the usual leader',
  aggressiveness: 0.5,
  agility: 0.5,
  endurance: 0.5,
  health: 100,
  speed: 4.2,
  sightRange: 34,
  reactionTime: 0.3,
  stealth: 0,
  magazines: 6,
  weapon: 'rifle',
  station: 'middle',
};
