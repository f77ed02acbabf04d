import type { RoleData } from '../api/plugin.ts';

export const guardian: RoleData = {
  about: 'In front, facing the threat, behind a shield that stops frontal shots; open at the flanks',
  aggressiveness: 0.6,
  agility: 0.3,
  endurance: 0.8,
  shield: 400,
  weapon: 'pistol',
  station: 'front',
  rules: {
    fight: [
      { when: ['outgunned', 'hasShield'], unless: ['outOfAmmo', 'gunfight'], run: 'backAway' },
      { when: ['outOfStation', 'hasShield'], unless: ['outgunned', 'gunfight'], run: 'takeFront' },
      { when: ['hasShield', 'enemyInRange'], unless: ['gunfight'], run: 'holdFront' },
    ],
    lurking: [{ when: ['hasShield', 'partAmbush'], unless: ['knowEnemy'], run: 'blockEntry' }],
  },
};
