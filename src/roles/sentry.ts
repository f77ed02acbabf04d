import { rifleman } from './rifleman.ts';
import { role } from './role.ts';

export const sentry = role({
  extends: rifleman,
  about: 'Patrols, notices by degrees, investigates, and runs for the alarm',
  traits: { aggressiveness: 0.4, agility: 0.4, endurance: 0.4 },
  health: 90,
  sightRange: 26,
  reactionTime: 0.6,
  magazines: 5,
  weapon: 'pistol',
  rules: {
    watchful: [{ when: ['suspicious'], unless: ['alerted'], run: 'challenge' }],
  },
});
