import { SIGNALS } from '../components/signals.ts';

// Each group fills one word of an agent's conditions, so it holds at most 30: more would not stay a small integer.

export const THREAT = {
  seeEnemy: 'its target is in view',
  knowEnemy: 'it knows where an enemy is, or lately was',
  inContact: 'it or a teammate nearby has seen or met an enemy in the last few seconds',
  enemyNear: 'its target is believed to be within 25 m',
  enemyInRange: "its target is in view and within its weapon's range, and it has rounds",
  enemyInGoodRange: 'its target is in view and within the range at which it likes to fight, and it has rounds',
  enemyClose: 'its target is in view and within 7 m',
  enemyInReach: "its target is within arm's reach",
  enemyShielded: 'its target has a shield toward it',
  underFire: 'it has been hit, or a shot has come its way, in the last second',
  matesEngaged: 'a squadmate has an enemy in view',
  outgunned: 'it has several enemies in view, and more than its squad has members in the fight',
  justWon: 'an enemy has just fallen',
  suspicious: 'it has a noise or a glimpse to look into',
  alerted: 'it has proof of danger',
  alarm: 'the alarm is ringing',
  sneaking: 'its squad believes that it has not been noticed',
  stanceAllOut: 'its stance is all-out attack',
  stanceAttack: 'its stance is to attack',
  stanceDefend: 'its stance is to defend',
  stanceFlee: 'its stance is to flee',
  inCover: 'it has reached its cover point',
  flanked: 'an enemy can see behind its cover',
  coverStale: 'it has stayed in one cover for as long as its agility allows',
  outOfStation: 'it is on the wrong side of its squad for its station',
};

export const SELF = {
  knocked: 'its health has run out',
  dead: 'it has died',
  lowHealth: 'it has under 35% of its health',
  magazineEmpty: 'its magazine is empty and it has more rounds',
  lowMagazine: 'its magazine is under half full and it has more rounds',
  outOfAmmo: 'it has no rounds left',
  hasShield: 'its shield is whole enough to stop shots',
  hasMedkit: 'it has a medkit',
  allyDown: 'its patient is knocked down',
  allyHurt: 'its patient, who may be itself, is badly hurt',
  patientExposed: "its patient is in an enemy's line of fire",
  carrying: 'it carries a bag',
  hasJob: 'it has claimed a vault, bag, door, alarm panel or ammo box',
  atWork: 'its job, or a lock that it must pick, is within reach',
  atLock: 'a locked door stands in its way',
  hasObjective: 'its squad has somewhere to go',
  atObjective: "it has reached its squad's objective",
  holdsPost: 'it defends a post of its own',
  hasPatrol: 'it has a patrol route',
  atPost: 'it stands at its post',
  scripted: 'the scene has given it a sequence',
  isLeader: 'it leads its squad',
  nearWard: 'it is beside the teammate that it guards',
  goalHeist: "its team's goal is a heist",
  goalEscape: "its team's goal is to escape",
  goalEliminate: "its team's goal is to seek out the others",
  goalDefend: "its team's goal is to defend",
};

export const DUTY = {
  ordered: 'it is under an order',
  orderFollow: 'it was told to follow the leader',
  orderHold: "it was told to hold for the leader's cue",
  orderGuard: 'it was told to guard a teammate',
  orderGoTo: 'it was told to go somewhere',
  orderUse: 'it was told to use something',
  partBait: 'it is the bait of a lure',
  partAmbush: 'it lies in wait in a lure',
  partSuppress: 'it pins the enemy down for a flanker',
  partFlank: 'it is the flanker',
  partAngler: 'it draws pursuit away from its squad',
  partSupport: 'it withdraws by turns with its squad',
  partStalker: 'it is to silence an unaware enemy',
  partSearchLead: 'it leads a searching pair',
  partSearchWing: 'it covers the leader of a searching pair',
  squadSaysGo: 'its squad has called for the moving half of its part',
  noticed: 'its target is in view and has found an enemy of its own',
  orderStay: 'it has arrived where it was told to stay',
};

/** What each condition means. */
export const CONDITIONS = { ...SIGNALS, ...THREAT, ...SELF, ...DUTY };
export type ConditionName = keyof typeof CONDITIONS;

export const CONDITION_WORDS = [SIGNALS, THREAT, SELF, DUTY].map((group) => Object.keys(group));
export const Word = { threat: 1, self: 2, duty: 3 } as const;

export function masksOf<Name extends string>(group: Record<Name, string>): Record<Name, number> {
  const masks = Object.fromEntries(Object.keys(group).map((name, bit) => [name, 1 << bit]));
  // The copy has a fixed shape, so the engine folds each mask into the code that reads it.
  return JSON.parse(JSON.stringify(masks));
}
