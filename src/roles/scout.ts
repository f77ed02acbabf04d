import type { RoleData } from '../api/plugin.ts';

export const scout: RoleData = {
  about: 'Fast and quiet, ahead of the squad; spots, silences sentries and baits enemies',
  aggressiveness: 0.5,
  agility: 0.9,
  endurance: 0.35,
  speed: 4.6,
  sightRange: 40,
  reactionTime: 0.2,
  stealth: 0.6,
  weapon: 'silencedSmg',
  station: 'point',
  rules: {
    COMBAT: [{ when: ['newEnemy', 'seeEnemy'], do: 'reportEnemies' }],
    ALERT: [{ when: ['newEnemy', 'seeEnemy'], do: 'reportEnemies' }],
  },
};
