import { rifleman } from './rifleman.ts';
import { role } from './role.ts';

export const police = role({
  extends: rifleman,
  about: 'Arrives in waves and presses the assault',
  traits: { aggressiveness: 0.7, agility: 0.5, endurance: 0.5 },
  reactionTime: 0.4,
  weapon: 'carbine',
  rules: {
    fight: [{ when: ['stanceAttack'], unless: ['enemyInGoodRange', 'underFire'], run: 'closeIn' }],
  },
});
