import type { ScheduleTable } from './schedule.ts';

/** One agent's fight. */
export const COMBAT: ScheduleTable = {
  shoot: {
    tasks: ['face(enemy)', 'fireBurst'],
    interrupts: ['heavyDamage'],
    onFail: { noAmmo: 'reload' },
    retryAfter: 0,
  },
  kneelAndShoot: {
    tasks: ['fireLow'],
    onFail: { noAmmo: 'reload', noTarget: 'keepAim' },
    retryAfter: 0,
  },
  keepAim: { tasks: ['expect(enemy)', 'cover(1.2)'], interrupts: ['enemyInRange', 'lostEnemy'] },
  reload: { tasks: ['say(Reloading, cover me)', 'topUp', 'hide', 'reload'], retryAfter: 5 },
  closeIn: {
    tasks: ['pushTo(enemy)'],
    interrupts: ['seeEnemy', 'enemyInGoodRange', 'magazineEmpty'],
  },
  charge: { tasks: ['say(I am out. Going in)', 'runTo(enemy)'], interrupts: ['enemyInReach', 'lostEnemy'] },
  sidestep: { tasks: ['sidestep'], cooldown: 30 },

  takeCover: {
    tasks: ['expect(enemy)', 'findCover(fight)', 'pushTo(cover)'],
    interrupts: ['lostEnemy'],
    retryAfter: 24,
  },
  changeCover: {
    tasks: ['expect(enemy)', 'findCover(fresh)', 'say(Moving, they have my position)', 'pushTo(cover)'],
    interrupts: ['lostEnemy'],
    retryAfter: 30,
  },
  leaveFlankedCover: {
    tasks: ['say(They have flanked me)', 'expect(enemy)', 'findCover(fight)', 'pushTo(cover)'],
    interrupts: ['lostEnemy'],
  },
  fireFromCover: {
    tasks: ['peek', 'acquire(2)', 'fireLow', 'duck'],
    onFail: { noAmmo: 'reload' },
    retryAfter: 0,
  },
  holdAngle: {
    tasks: ['topUp', 'expect(entry)', 'cover(1)', 'expect(entry)', 'cover(1)', 'expect(entry)', 'cover(1.5)'],
    interrupts: ['seeEnemy', 'matesEngaged'],
    cooldown: 60,
  },
  breakSight: {
    tasks: ['findSpot(hidden)', 'say(Too hot here, getting out of sight)', 'topUp', 'runTo(spot)'],
    cooldown: 10,
  },
  clearLine: { tasks: ['stepClear'], retryAfter: 6 },
  getOutOfSight: {
    tasks: ['findSpot(hidden)', 'say(I cannot answer that. Getting out of sight)', 'runTo(spot)', 'crouch(2)'],
    interrupts: ['enemyInRange'],
    onFail: { noPlace: 'fallBack' },
  },
  diveForCover: { tasks: ['expect(enemy)', 'findCover(nearest)', 'pushTo(cover)'], retryAfter: 24 },
  workForward: {
    tasks: ['expect(enemy)', 'findCover(forward)', 'slipTo(cover)'],
    interrupts: ['lostEnemy'],
  },

  fallBack: {
    tasks: ['say(I am hurt, falling back)', 'topUp', 'expect(enemy)', 'findCover(hide)', 'runTo(cover)'],
    retryAfter: 30,
  },
  lieLow: { tasks: ['topUp', 'hide', 'expect(entry)', 'cover(1)'], interrupts: ['flanked', 'enemyInRange'] },

  punch: { tasks: ['strike(punch)'], retryAfter: 2 },
  heavyPunch: { tasks: ['strike(heavyPunch)'], cooldown: 30 },
  kick: { tasks: ['strike(kick)'], cooldown: 50 },

  takePerch: {
    tasks: ['expect(enemy)', 'findCover(perch)', 'say(Taking a perch with a view of them)', 'pushTo(cover)'],
    interrupts: ['enemyInRange'],
    retryAfter: 30,
  },

  giveGround: {
    tasks: ['findSpot(away)', 'say(Too close, I am moving)', 'pushTo(spot)'],
    interrupts: ['lostEnemy'],
    cooldown: 60,
  },
  keepRear: {
    tasks: ['expect(enemy)', 'findCover(rear)', 'pushTo(cover)'],
    onFail: { noCover: 'dropBack', tooSoon: 'dropBack' },
    cooldown: 10,
  },
  dropBack: { tasks: ['findSpot(rear)', 'pushTo(spot)'], interrupts: ['!outOfStation'] },
};
