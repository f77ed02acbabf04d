import { cover, expect, findCover, peek } from '../tasks/cover.ts';
import { topUp } from '../tasks/fight.ts';
import {
  crouch,
  dropSuspicion,
  face,
  finishOrder,
  keepWatch,
  lookAround,
  nextPatrolStop,
  say,
  wait,
} from '../tasks/idle.ts';
import { jogTo, march, pushTo, runTo, slipTo, walkTo } from '../tasks/move.ts';
import { followScript } from '../tasks/script.ts';
import { use } from '../tasks/work.ts';
import { schedule } from './schedule.ts';

/** Getting about, keeping watch, working and obeying. */
export const ROUTINE = {
  // A wound does not stop it: the same route would be chosen again, and the door never opened.
  openDoor: schedule({ tasks: [walkTo('door'), face('door'), use('door')], interrupts: ['seeEnemy'] }),
  pickLock: schedule({ tasks: [say('Locked. Picking it'), use('lock')], interrupts: ['tookDamage'] }),
  goToJob: schedule({ tasks: [slipTo('job')], interrupts: ['newJob'] }),
  work: schedule({ tasks: [use('job')], interrupts: ['newJob'] }),
  followScript: schedule({ tasks: [followScript()] }),

  stand: schedule({ tasks: [wait(1)], interrupts: ['newObjective', 'newOrder'] }),
  keepWatch: schedule({ tasks: [keepWatch(3)], interrupts: ['suspicious', 'knowEnemy', 'newOrder'] }),
  patrol: schedule({
    tasks: [walkTo('patrolStop'), nextPatrolStop(), wait(2)],
    interrupts: ['suspicious', 'knowEnemy', 'newOrder'],
  }),

  returnToPost: schedule({ tasks: [walkTo('post')], interrupts: ['suspicious', 'knowEnemy', 'newOrder'] }),
  challenge: schedule({
    tasks: [say("Who's there?"), face('clue'), wait(1)],
    interrupts: ['knowEnemy'],
    cooldown: 200,
  }),
  investigate: schedule({
    tasks: [walkTo('clue'), lookAround(1.2), lookAround(1.2), dropSuspicion(), say('Nothing here')],
    interrupts: ['heardNoise', 'knowEnemy', 'newOrder'],
  }),
  pursue: schedule({
    tasks: [topUp(), jogTo('enemy'), lookAround(1)],
    interrupts: ['lostEnemy', '!enemyNear', 'newOrder'],
  }),

  watchForMore: schedule({ tasks: [topUp(), cover(3)], interrupts: ['newOrder', 'allyDown'] }),
  advance: schedule({
    tasks: [topUp(), march()],
    interrupts: ['!hasObjective', 'atObjective', 'newOrder', 'allyHurt'],
  }),
  headForGoal: schedule({ tasks: [topUp(), jogTo('objective')], interrupts: ['newObjective', 'atObjective'] }),
  takePost: schedule({
    tasks: [topUp(), expect('entry'), findCover('post'), jogTo('cover'), peek(), cover(4)],
    interrupts: ['newObjective', 'newOrder', 'allyHurt'],
    retryAfter: 80,
  }),

  followLeader: schedule({ tasks: [topUp(), runTo('leader'), wait(0.4)], interrupts: ['newOrder'] }),
  goWhereTold: schedule({
    tasks: [pushTo('orderedPlace'), finishOrder()],
    interrupts: ['newOrder'],
  }),

  standBy: schedule({ tasks: [topUp(), crouch(2)] }),
  joinWard: schedule({ tasks: [expect('entry'), pushTo('ward')], interrupts: ['newOrder'], cooldown: 10 }),
  standGuard: schedule({
    tasks: [topUp(), expect('entry'), jogTo('ward'), cover(2)],
    interrupts: ['enemyInRange', 'newOrder'],
  }),

  reviveAlly: schedule({
    tasks: [say('Hold on, I am coming to get you up'), slipTo('patient'), use('patient')],
    interrupts: ['heavyDamage', '!allyDown'],
    retryAfter: 10,
  }),
  healAlly: schedule({
    tasks: [say('Hold still, patching that up'), slipTo('patient'), use('patient')],
    interrupts: ['heavyDamage', '!allyHurt'],
    retryAfter: 10,
  }),
};
