import { cover, expect, findCover, peek } from '../tasks/cover.ts';
import { fireBurst, fireLow, suppress, topUp } from '../tasks/fight.ts';
import { crouch, lookAround, say, shout, wait } from '../tasks/idle.ts';
import { creepTo, jogTo, runTo, slipTo } from '../tasks/move.ts';
import { findSpot, leaveSpot } from '../tasks/spots.ts';
import { schedule } from './schedule.ts';

/** What each part of a squad tactic does. */
export const PARTS = {
  awaitTrap: schedule({ tasks: [crouch(1)] }),
  showSelf: schedule({ tasks: [fireBurst(), shout('Over here!')] }),
  leadIntoTrap: schedule({
    tasks: [say('They bit. Bringing them to you'), topUp(), slipTo('partner')],
    interrupts: ['enemyClose'],
    cooldown: 200,
  }),
  drawThemOn: schedule({
    tasks: [shout('Come and get me!'), topUp(), runTo('partner'), expect('entry'), cover(1)],
    interrupts: ['enemyInRange'],
  }),
  setUpAmbush: schedule({
    tasks: [topUp(), expect('entry'), findCover('ambush'), runTo('cover'), peek()],
    interrupts: ['enemyInRange'],
    onFail: { noCover: 'takeVantage', tooSoon: 'takeVantage' },
    cooldown: 200,
  }),
  takeVantage: schedule({ tasks: [findSpot('vantage'), runTo('spot'), cover(2)], interrupts: ['enemyInRange'] }),
  blockEntry: schedule({
    tasks: [topUp(), expect('entry'), findSpot('vantage'), runTo('spot'), cover(2)],
    interrupts: ['enemyInRange'],
  }),
  lieInWait: schedule({ tasks: [topUp(), expect('entry'), cover(1)], interrupts: ['enemyInRange'], retryAfter: 5 }),

  pinDown: schedule({
    tasks: [say('Keeping their heads down'), peek(), suppress()],
    onFail: { noAmmo: 'reload' },
  }),
  outflank: schedule({
    tasks: [expect('enemy'), findCover('flank'), say('Going round their side'), topUp(), slipTo('cover')],
    cooldown: 200,
    retryAfter: 200,
  }),

  drawOff: schedule({
    tasks: [say('I will draw them off. Go!'), slipTo('spot'), leaveSpot()],
    retryAfter: 200,
  }),
  taunt: schedule({ tasks: [shout('This way, you lot!'), wait(0.3)], cooldown: 60 }),
  bound: schedule({ tasks: [say('Moving, cover me'), topUp(), slipTo('objective')], interrupts: ['newObjective'] }),
  coverWithdrawal: schedule({
    tasks: [say('Covering, go'), fireLow()],
    interrupts: ['heavyDamage'],
    cooldown: 20,
  }),

  stalk: schedule({ tasks: [say('This one is mine'), creepTo('enemy')], interrupts: ['enemyClose', 'lostEnemy'] }),
  takeDown: schedule({ tasks: [fireBurst()], onFail: { noAmmo: 'reload' }, retryAfter: 2 }),

  search: schedule({ tasks: [topUp(), findSpot('unsearched'), jogTo('spot'), leaveSpot(), lookAround(0.8)] }),
  coverPartner: schedule({ tasks: [topUp(), jogTo('partner'), lookAround(0.6)] }),
};
