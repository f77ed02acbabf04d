import type { RoleData } from '../api/plugin.ts';

export const police: RoleData = {
  about: 'Arrives in waves and presses the assault',
  aggressiveness: 0.7,
  agility: 0.5,
  endurance: 0.5,
  reactionTime: 0.4,
  weapon: 'carbine',
  rules: {
    fight: [{ when: ['stanceAttack'], unless: ['enemyInGoodRange', 'underFire'], run: 'closeIn' }],
  },
};
