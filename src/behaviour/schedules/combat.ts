import { acquire, cover, duck, expect, findCover, hide, peek } from '../tasks/cover.ts';
import { fireBurst, fireLow, reload, sidestep, strike, topUp } from '../tasks/fight.ts';
import { face, say } from '../tasks/idle.ts';
import { pushTo, runTo, slipTo } from '../tasks/move.ts';
import { findSpot } from '../tasks/spots.ts';
import { schedule } from './schedule.ts';

/** One agent's fight. */
export const COMBAT = {
  shoot: schedule({
    tasks: [face('enemy'), fireBurst()],
    interrupts: ['heavyDamage'],
    onFail: { noAmmo: 'reload' },
    retryAfter: 0,
  }),
  kneelAndShoot: schedule({
    tasks: [fireLow()],
    onFail: { noAmmo: 'reload', noTarget: 'keepAim' },
    retryAfter: 0,
  }),
  keepAim: schedule({ tasks: [expect('enemy'), cover(1.2)], interrupts: ['enemyInRange', 'lostEnemy'] }),
  reload: schedule({ tasks: [say('Reloading, cover me'), topUp(), hide(), reload()], retryAfter: 5 }),
  closeIn: schedule({
    tasks: [pushTo('enemy')],
    interrupts: ['seeEnemy', 'enemyInGoodRange', 'magazineEmpty'],
  }),
  charge: schedule({ tasks: [say('I am out. Going in'), runTo('enemy')], interrupts: ['enemyInReach', 'lostEnemy'] }),
  sidestep: schedule({ tasks: [sidestep()], cooldown: 30 }),

  takeCover: schedule({
    tasks: [expect('enemy'), findCover('fight'), pushTo('cover')],
    interrupts: ['lostEnemy'],
    retryAfter: 24,
  }),
  changeCover: schedule({
    tasks: [expect('enemy'), findCover('fresh'), say('Moving, they have my position'), pushTo('cover')],
    interrupts: ['lostEnemy'],
    retryAfter: 30,
  }),
  leaveFlankedCover: schedule({
    tasks: [say('They have flanked me'), expect('enemy'), findCover('fight'), pushTo('cover')],
    interrupts: ['lostEnemy'],
  }),
  fireFromCover: schedule({
    tasks: [peek(), acquire(2), fireLow(), duck()],
    onFail: { noAmmo: 'reload' },
    retryAfter: 0,
  }),
  holdAngle: schedule({
    tasks: [topUp(), expect('entry'), cover(1), expect('entry'), cover(1), expect('entry'), cover(1.5)],
    interrupts: ['seeEnemy', 'matesEngaged'],
    cooldown: 60,
  }),
  breakSight: schedule({
    tasks: [findSpot('hidden'), say('Too hot here, getting out of sight'), topUp(), runTo('spot')],
    cooldown: 10,
  }),
  backAway: schedule({ tasks: [findSpot('hidden'), say('Too many. Backing off'), pushTo('spot')], cooldown: 10 }),
  diveForCover: schedule({ tasks: [expect('enemy'), findCover('nearest'), pushTo('cover')], retryAfter: 24 }),
  workForward: schedule({
    tasks: [expect('enemy'), findCover('forward'), slipTo('cover')],
    interrupts: ['lostEnemy'],
  }),

  fallBack: schedule({
    tasks: [say('I am hurt, falling back'), topUp(), expect('enemy'), findCover('hide'), slipTo('cover')],
    retryAfter: 30,
  }),
  lieLow: schedule({ tasks: [topUp(), hide(), expect('entry'), cover(1)], interrupts: ['flanked', 'enemyInRange'] }),
  runForExit: schedule({ tasks: [topUp(), slipTo('objective')], interrupts: ['newObjective'] }),

  punch: schedule({ tasks: [strike('punch')], retryAfter: 2 }),
  heavyPunch: schedule({ tasks: [strike('heavyPunch')], cooldown: 30 }),
  kick: schedule({ tasks: [strike('kick')], cooldown: 50 }),

  takePerch: schedule({
    tasks: [expect('enemy'), findCover('perch'), say('Taking a perch with a view of them'), pushTo('cover')],
    interrupts: ['enemyInRange'],
    retryAfter: 30,
  }),

  giveGround: schedule({
    tasks: [findSpot('away'), say('Too close, I am moving'), pushTo('spot')],
    interrupts: ['lostEnemy'],
    cooldown: 60,
  }),
  keepRear: schedule({
    tasks: [expect('enemy'), findCover('rear'), pushTo('cover')],
    onFail: { noCover: 'dropBack', tooSoon: 'dropBack' },
    cooldown: 10,
  }),
  dropBack: schedule({ tasks: [findSpot('rear'), pushTo('spot')], interrupts: ['!outOfStation'] }),
  takeFront: schedule({
    tasks: [say('Shield up, get behind me'), pushTo('enemy')],
    interrupts: ['!outOfStation', 'magazineEmpty'],
  }),
  holdFront: schedule({
    tasks: [acquire(1), fireBurst()],
    onFail: { noAmmo: 'reload' },
    retryAfter: 10,
  }),
};
