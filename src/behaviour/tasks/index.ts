import { ACTIVITIES } from '../../core/definitions.ts';
import { STRIKES } from '../../mechanics/arms.ts';
import { COVER_WISHES } from '../../mechanics/cover-wishes.ts';
import { acquire, cover, duck, expect, findCover, hide, peek, WATCHABLE } from './cover.ts';
import { DESTINATIONS } from './destinations.ts';
import { fireBurst, fireLow, reload, sidestep, strike, suppress, topUp } from './fight.ts';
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
import { creepTo, jogTo, march, pushTo, runTo, slipTo, walkTo } from './move.ts';
import { followScript } from './script.ts';
import { findSpot, leaveSpot, SPOT_NAMES } from './spots.ts';
import type { GameTask } from './task.ts';
import { USABLE_NAMES, use } from './work.ts';

export interface TaskWord {
  /** What goes between the brackets: nothing, seconds, any text, or one of a list. */
  takes: null | 'seconds' | 'text' | readonly string[];
  make(argument: never): GameTask;
}

const taking = (takes: TaskWord['takes'], makers: Record<string, TaskWord['make']>): Record<string, TaskWord> =>
  Object.fromEntries(Object.entries(makers).map(([name, make]) => [name, { takes, make }]));

/** Every task that a schedule written as data can name. */
export const TASKS: Readonly<Record<string, TaskWord>> = {
  ...taking(Object.keys(DESTINATIONS), { creepTo, walkTo, jogTo, runTo, pushTo, slipTo, face }),
  ...taking('seconds', { wait, crouch, lookAround, keepWatch, acquire, cover }),
  ...taking(null, { march, fireBurst, fireLow, suppress, reload, topUp, sidestep, peek, hide, duck }),
  ...taking(null, { nextPatrolStop, dropSuspicion, finishOrder, leaveSpot, followScript }),
  ...taking('text', { say, shout }),
  ...taking(ACTIVITIES, { play }),
  ...taking(WATCHABLE, { expect }),
  ...taking(Object.keys(COVER_WISHES), { findCover }),
  ...taking(SPOT_NAMES, { findSpot }),
  ...taking(USABLE_NAMES, { use }),
  ...taking(
    STRIKES.map(({ name }) => name),
    { strike },
  ),
};
