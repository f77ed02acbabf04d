import type { RoleData } from '../api/plugin.ts';

export const sentry: RoleData = {
  about: 'Patrols, notices by degrees, investigates, and runs for the alarm',
  aggressiveness: 0.4,
  agility: 0.4,
  endurance: 0.4,
  health: 90,
  sightRange: 26,
  reactionTime: 0.6,
  magazines: 5,
  weapon: 'pistol',
  rules: {
    watchful: [{ when: ['suspicious'], unless: ['alerted'], run: 'challenge' }],
  },
};
