import type { Plugin } from '../../api/engine.ts';
import { onNews, type RoleData, type World } from '../../api/engine.ts';
import { Temper } from './declarations.ts';
import { isFrightened } from './fear.ts';

// A civilian's whole brain, as data for the same kernel as everyone's.

export const CIVILIAN: RoleData = {
  about: 'Unarmed. Goes about its business, takes fright by degrees, and then freezes, flees or goes for a phone',
  ownTree: true,
  aggressiveness: 0.3,
  agility: 0.4,
  endurance: 0.3,
  health: 70,
  speed: 3.8,
  sightRange: 18,
  noticing: 0.7,
  magazines: 0,
  weapon: 'unarmed',
  civilian: 1,
  ties: 0,
  roams: 5,
  rules: {
    standing: [
      { when: ['grenadeNear'], unless: ['isTied'], run: 'dodgeGrenade', urgent: true },
      { when: ['isTied'], go: 'tied' },
      { when: ['isHostage'], unless: ['isTied'], go: 'held' },
      { when: ['atWork'], unless: ['isHostage'], go: 'INTERACTING' },
      { when: ['scripted'], unless: ['frightened', 'atWork'], go: 'SCRIPT' },
    ],
    IDLE: [
      { when: ['frightened'], go: 'panicking' },
      { when: ['uneasy'], go: 'staring' },
      { when: ['orderGoTo'], run: 'goWhereTold', urgent: true },
      { when: ['hasPatrol'], run: 'patrol' },
      { when: ['roams'], run: 'mingle' },
      { when: ['atPost'], run: 'keepWatch' },
      { when: ['holdsPost'], unless: ['roams'], run: 'returnToPost' },
      { run: 'stand' },
    ],
    STANDBY: [
      { when: ['isBrave'], unless: ['isHostage', 'alarm'], go: 'calling' },
      { unless: ['isHostage'], go: 'fleeing' },
      { when: ['isHostage'], run: 'cowerInFear' },
    ],
    SCRIPT: [{ when: ['frightened'], do: 'dropEverything', go: 'panicking' }],
  },
};

export const STATES: Plugin['states'] = {
  staring: {
    parent: 'ALERT',
    rules: [
      { when: ['frightened'], go: 'panicking' },
      { unless: ['uneasy'], go: 'IDLE' },
      { when: ['uneasy'], run: 'stareAtThreat' },
    ],
  },
  panicking: { parent: 'ALERT', rules: [{ when: ['underFire'], run: 'cowerInFear', urgent: true }] },
  frozen: {
    parent: 'panicking',
    rules: [
      { when: ['isBrave'], unless: ['alarm'], after: 'tuning.civilians.shock', go: 'calling' },
      { unless: ['isTimid'], after: 'tuning.civilians.shock', go: 'fleeing' },
      { after: 'tuning.civilians.freeze', go: 'fleeing' },
      { when: ['frightened'], run: 'stareAtThreat' },
    ],
  },
  calling: {
    parent: 'panicking',
    enter: 'claimPhone',
    rules: [{ unless: ['hasJob'], go: 'fleeing' }, { when: ['hasJob'], run: 'runForPhone' }, { run: 'cowerInFear' }],
  },
  fleeing: {
    parent: 'panicking',
    rules: [
      { when: ['reachedSafety'], go: 'hiding' },
      { when: ['frightened'], run: 'fleeToSafety' },
      { run: 'cowerInFear' },
    ],
  },
  hiding: {
    parent: 'panicking',
    rules: [
      { when: ['sawMenace'], after: 'tuning.civilians.shock', go: 'fleeing' },
      { unless: ['alarm'], after: 'tuning.civilians.hideFor', go: 'calling' },
      { when: ['frightened'], run: 'cowerInFear' },
    ],
  },
  held: { parent: 'STANDBY' },
  watched: { parent: 'held', rules: [{ unless: ['isWatched'], go: 'unwatched' }] },
  unwatched: {
    parent: 'held',
    rules: [
      { when: ['isWatched'], go: 'watched' },
      { unless: ['isTimid', 'alarm'], after: 'tuning.hostages.nerve', do: 'slipAway', go: 'calling' },
      { unless: ['isTimid'], after: 'tuning.hostages.nerve', do: 'slipAway', go: 'fleeing' },
      { after: 'tuning.hostages.timidNerve', do: 'slipAway', go: 'fleeing' },
    ],
  },
  tied: { parent: 'STANDBY' },
};

const BY_OPEN_DOORS = { doorShut: 'tryDoor' };

export const SCHEDULES: Plugin['schedules'] = {
  mingle: { tasks: ['findSpot(pastime)', 'walkTo(spot)', 'lookAround(4)', 'wait(3)'], onFail: BY_OPEN_DOORS },
  stareAtThreat: { tasks: ['face(threat)', 'wait(0.5)'] },
  cowerInFear: { tasks: ['crouch(2)'] },
  fleeToSafety: { tasks: ['findSpot(safety)', 'runTo(spot)', 'settleDown'], onFail: BY_OPEN_DOORS },
  runForPhone: { tasks: ['runTo(job)'], interrupts: ['newJob'], onFail: BY_OPEN_DOORS },
  tryDoor: { tasks: ['walkTo(door)', 'face(door)', 'tryHandle', 'use(door)'] },
};

const temperOf = (world: World, agent: number): number => world.components.civilian.temper[agent];

export const CONDITIONS = onNews({
  isCivilian: { about: 'it is a civilian', not: 'it is no civilian', needs: 'civilian', test: () => true },
  roams: {
    about: 'it moves about as it pleases',
    not: 'it keeps to its place',
    given: 'isCivilian',
    test: (world, agent) => world.components.civilian.roams[agent] > 0,
  },
  uneasy: {
    about: 'it has noticed something wrong',
    not: 'it has noticed nothing wrong',
    given: 'isCivilian',
    test: (world, agent) => world.components.civilian.fear[agent] >= world.tuning.senses.suspiciousAt,
    staysWhile: (world, agent) => world.components.civilian.fear[agent] > 0,
  },
  frightened: { about: 'it has taken fright', not: 'it has not taken fright', given: 'isCivilian', test: isFrightened },
  isTimid: {
    about: 'fear roots it to the spot',
    not: 'it is not timid',
    given: 'frightened',
    of: temperOf,
    is: Temper.timid,
  },
  isBrave: {
    about: 'it means to get help',
    not: 'it is not brave',
    given: 'frightened',
    of: temperOf,
    is: Temper.brave,
  },
  isHostage: {
    about: 'it has been shouted down',
    not: 'it is no hostage',
    given: 'frightened',
    needs: 'hostage',
    test: () => true,
  },
  isTied: {
    about: 'it is tied',
    not: 'it is not tied',
    given: 'isHostage',
    test: (world, agent) => world.components.hostage.tied[agent] === 1,
  },
  isWatched: {
    about: 'a captor is in view within {hostages.watchedWithin}',
    not: 'no captor is in view within {hostages.watchedWithin}',
    given: 'isHostage',
    test: (world, agent) => world.components.hostage.watched[agent] === 1,
  },
  sawMenace: {
    about: 'it has just seen an armed intruder',
    not: 'it has seen no armed intruder just now',
    event: true,
  },
  reachedSafety: { about: 'it has got as far as it meant to run', not: 'it has not got to safety', event: true },
});
