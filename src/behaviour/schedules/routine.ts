import type { ScheduleTable } from './schedule.ts';

/** Getting about, keeping watch, working and obeying. */
export const ROUTINE: ScheduleTable = {
  goToJob: { tasks: ['slipTo(job)'], interrupts: ['newJob'] },
  work: { tasks: ['use(job)'], interrupts: ['newJob'] },
  followScript: { tasks: ['followScript'] },

  stand: { tasks: ['wait(1)'], interrupts: ['newObjective', 'newOrder'] },
  keepWatch: { tasks: ['keepWatch(3)'], interrupts: ['suspicious', 'knowEnemy', 'newOrder'] },
  patrol: {
    tasks: ['walkTo(patrolStop)', 'nextPatrolStop', 'wait(2)'],
    interrupts: ['suspicious', 'knowEnemy', 'newOrder'],
  },

  returnToPost: { tasks: ['walkTo(post)'], interrupts: ['suspicious', 'knowEnemy', 'newOrder'] },
  challenge: {
    tasks: ["say(Who's there?)", 'face(clue)', 'wait(1)'],
    interrupts: ['knowEnemy'],
    cooldown: 200,
  },
  investigate: {
    tasks: ['walkTo(clue)', 'lookAround(1.2)', 'lookAround(1.2)', 'dropSuspicion', 'say(Nothing here)'],
    interrupts: ['heardNoise', 'knowEnemy', 'newOrder'],
  },
  pursue: {
    tasks: ['topUp', 'jogTo(enemy)', 'lookAround(1)'],
    interrupts: ['lostEnemy', '!enemyNear', 'newOrder'],
  },

  watchForMore: { tasks: ['topUp', 'cover(3)'], interrupts: ['newOrder', 'allyDown'] },
  advance: {
    tasks: ['topUp', 'march'],
    interrupts: ['!hasObjective', 'atObjective', 'newOrder', 'allyHurt'],
  },
  headForGoal: { tasks: ['topUp', 'jogTo(objective)'], interrupts: ['newObjective', 'atObjective'] },
  takePost: {
    tasks: ['topUp', 'expect(entry)', 'findCover(post)', 'jogTo(cover)', 'peek', 'cover(4)'],
    interrupts: ['newObjective', 'newOrder', 'allyHurt'],
    retryAfter: 80,
  },

  followLeader: { tasks: ['topUp', 'runTo(leader)', 'wait(0.4)'], interrupts: ['newOrder'] },
  goWhereTold: {
    tasks: ['pushTo(orderedPlace)', 'finishOrder'],
    interrupts: ['newOrder'],
  },

  standBy: { tasks: ['topUp', 'crouch(2)'] },
  joinWard: { tasks: ['expect(entry)', 'pushTo(ward)'], interrupts: ['newOrder'], cooldown: 10 },
  standGuard: {
    tasks: ['topUp', 'expect(entry)', 'jogTo(ward)', 'cover(2)'],
    interrupts: ['enemyInRange', 'newOrder'],
  },
};
