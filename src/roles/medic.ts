import type { RoleData } from '../api/plugin.ts';

export const medic: RoleData = {
  about: 'Keeps teammates between itself and the threat; heals the hurt and revives the downed',
  aggressiveness: 0.2,
  agility: 0.6,
  endurance: 0.4,
  medkits: 4,
  weapon: 'carbine',
  station: 'rear',
  rules: {
    standing: [
      {
        when: ['allyDown', 'hasMedkit'],
        unless: ['underFire', 'patientExposed', 'grenadeNear', 'scripted', 'atWork'],
        run: 'reviveAlly',
        urgent: true,
      },
      {
        when: ['allyHurt', 'hasMedkit'],
        unless: ['underFire', 'fireAhead', 'patientExposed', 'grenadeNear', 'scripted', 'atWork'],
        run: 'healAlly',
      },
    ],
    COMBAT: [
      {
        when: ['outOfStation'],
        unless: [
          'gunfight',
          'partCrossfire',
          'enemyInReach',
          'partSupport',
          'partAngler',
          'ordered',
          'outOfAmmo',
          'stanceFlee',
        ],
        run: 'keepRear',
        urgent: true,
      },
      {
        when: ['outOfStation', 'gunfight'],
        unless: ['seeEnemy', 'underFire', 'fireAhead', 'partCrossfire', 'ordered', 'stanceFlee'],
        run: 'dropBack',
      },
    ],
  },
};
