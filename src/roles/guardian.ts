import type { RoleData } from '../api/plugin.ts';

export const guardian: RoleData = {
  about: 'In front, facing the threat, behind a shield that stops frontal shots; open at the flanks',
  aggressiveness: 0.6,
  agility: 0.3,
  endurance: 0.8,
  shield: 450,
  weapon: 'pistol',
  station: 'front',
  rules: {
    ambush: [
      { when: ['outOfStation', 'hasShield'], unless: ['outgunned'], run: 'takeFront' },
      { when: ['hasShield'], unless: ['enemyInRange'], run: 'blockEntry' },
    ],
    lurking: [{ when: ['hasShield'], run: 'blockEntry' }],
    fight: [
      { when: ['outgunned', 'hasShield'], unless: ['outOfAmmo'], run: 'backAway' },
      { when: ['outOfStation', 'hasShield'], unless: ['outgunned'], run: 'takeFront' },
      { when: ['hasShield', 'enemyInRange'], run: 'holdFront' },
    ],
  },
};
