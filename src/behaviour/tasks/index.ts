import { Pace } from '../../components/codes.ts';
import { ACTIVITIES } from '../../core/definitions.ts';
import { STRIKES } from '../../mechanics/arms.ts';
import { COVER_PURPOSES } from '../../mechanics/cover-wishes.ts';
import { acquire, cover, duck, expect, findCover, hide, peek, WATCHABLE } from './cover.ts';
import { fireBurst, fireLow, reload, sidestep, stepClear, strike, suppress, topUp } from './fight.ts';
import {
  crouch,
  dropSuspicion,
  face,
  finishOrder,
  keepWatch,
  lookAround,
  nextPatrolStop,
  play,
  say,
  shout,
  wait,
} from './idle.ts';
import { type Gait, march, moveTo } from './move.ts';
import { followScript } from './script.ts';
import { findSpot, leaveSpot, SPOT_FINDERS } from './spots.ts';
import type { TaskSteps } from './task.ts';
import { useHeld } from './work.ts';

/** A task that schedules can name. A name such as `use(door)` adds one argument to the task `use`. */
export interface TaskWord {
  about?: string;
  /** What goes between the brackets: nothing, seconds, any text, a place, or one of a list. Nothing unless given. */
  takes?: 'seconds' | 'text' | 'place' | readonly string[];
  /** Called when the scene loads. Throw to refuse the argument. */
  make(argument: never): TaskSteps;
}

const going = (about: string, gait: Gait): TaskWord => ({
  about,
  takes: 'place',
  make: (place) => moveTo(place, gait),
});
const timed = (about: string, make: TaskWord['make']): TaskWord => ({ about, takes: 'seconds', make });

export const TASKS: Readonly<Record<string, TaskWord>> = {
  creepTo: going('Goes there at its slowest', { pace: Pace.creep }),
  walkTo: going('Walks there', { pace: Pace.walk }),
  jogTo: going('Jogs there', { pace: Pace.jog }),
  runTo: going('Runs there', { pace: Pace.run }),
  pushTo: going('Runs there, firing at its target while that is in view', { pace: Pace.run, firing: true }),
  slipTo: going("Runs there, out of its target's sight where it can", { pace: Pace.run, wary: true }),
  face: { about: 'Turns toward it', takes: 'place', make: face },
  wait: timed('Waits, up to a quarter more or less than this', wait),
  crouch: timed('Crouches', crouch),
  lookAround: timed('Turns a random way, and looks', lookAround),
  keepWatch: timed("Looks to one side of its post's direction", keepWatch),
  acquire: timed('Aims at where its target should be until that shows, for at most this long', acquire),
  cover: timed('Aims at the place that `expect` set', cover),
  march: { about: "Goes to the squad's objective, keeping its station in the file", make: march },
  fireBurst: { about: 'Fires one burst at its target', make: fireBurst },
  fireLow: { about: 'The same, from one knee where it can', make: fireLow },
  suppress: { about: 'Fires one burst at where its target is believed to be', make: suppress },
  reload: { about: 'Changes its magazine', make: reload },
  topUp: {
    about: 'If its magazine is under half full, starts a reload that goes on during the next tasks',
    make: topUp,
  },
  sidestep: { about: 'Takes a quick step aside, firing', make: sidestep },
  stepClear: { about: 'Steps to where no ally or neutral is in its line of fire, firing', make: stepClear },
  peek: { about: 'Stands up from low cover, or steps round high cover', make: peek },
  hide: { about: 'Gets fully behind its cover', make: hide },
  duck: { about: 'If under fire, stays behind cover until its weapon is ready', make: duck },
  nextPatrolStop: { about: 'Moves `patrolStop` on by one', make: nextPatrolStop },
  dropSuspicion: { about: 'Forgets its clue', make: dropSuspicion },
  finishOrder: { about: 'Ends its order, or stays if it was told to', make: finishOrder },
  leaveSpot: { about: 'Forgets `spot`', make: leaveSpot },
  followScript: { about: 'Carries out the script that the scene gave it', make: followScript },
  say: { about: 'A callout, dropped if it has only just spoken', takes: 'text', make: say },
  shout: { about: 'A callout that enemies hear too', takes: 'text', make: shout },
  play: { about: 'Shows an activity', takes: ACTIVITIES, make: play },
  expect: {
    about:
      'Sets `watch`, which cover is judged against: its target (`enemy`), or the corner that an enemy would come round (`entry`)',
    takes: WATCHABLE,
    make: expect,
  },
  findCover: {
    about: 'Claims the best cover point for this purpose, which `cover` then stands for',
    takes: COVER_PURPOSES,
    make: findCover,
  },
  findSpot: {
    about: 'Picks a place in the open, which `spot` then stands for',
    takes: Object.keys(SPOT_FINDERS),
    make: (name: keyof typeof SPOT_FINDERS) => findSpot(SPOT_FINDERS[name]),
  },
  use: { about: 'Opens, picks, works or treats it', takes: ['job'], make: () => useHeld(({ duty }) => duty.job) },
  strike: { about: 'One blow at its target', takes: STRIKES.map(({ name }) => name), make: strike },
};
