import type { RoleData } from '../api/plugin.ts';

export const sniper: RoleData = {
  about: 'Picks a long, covered sight line; aims slowly and hits hard; moves when found or rushed',
  aggressiveness: 0.3,
  agility: 0.3,
  endurance: 0.35,
  sightRange: 55,
  weapon: 'sniperRifle',
  station: 'overwatch',
  rules: {
    fight: [
      { when: ['enemyClose', 'matesEngaged'], unless: ['outgunned', 'outOfAmmo', 'gunfight'], run: 'giveGround' },
      { when: ['enemyInRange'], unless: ['underFire', 'gunfight'], run: 'kneelAndShoot' },
      { when: ['matesEngaged'], unless: ['inCover', 'enemyInRange', 'outOfAmmo', 'gunfight'], run: 'takePerch' },
    ],
    // It is too slow to outrun a gun, so it flees only while it has no shot.
    retreat: [{ when: ['enemyInRange'], unless: ['goalEscape', 'magazineEmpty'], run: 'kneelAndShoot' }],
  },
};
