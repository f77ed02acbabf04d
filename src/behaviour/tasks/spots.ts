import { Spot } from '../../mechanics/places.ts';
import { readAway, readHidden, readRear, readUnsearched, readVantage } from '../../mechanics/spots.ts';
import { instantly } from './idle.ts';
import { type GameTask, task } from './task.ts';

const FINDERS = {
  rear: readRear,
  away: readAway,
  hidden: readHidden,
  vantage: readVantage,
  unsearched: readUnsearched,
};
export const SPOT_NAMES = Object.keys(FINDERS) as (keyof typeof FINDERS)[];

const found = new Spot();

/** Picks the place that `spot` then stands for. */
export function findSpot(name: keyof typeof FINDERS): GameTask {
  const find = FINDERS[name];
  return task(`findSpot(${name})`, {
    start(world, agent) {
      if (!find(world, agent, found)) return 'noPlace';
      found.write(world.duty.spot, agent);
      world.duty.hasSpot[agent] = 1;
      return 'done';
    },
  });
}

export const leaveSpot = (): GameTask =>
  instantly('leaveSpot', (world, agent) => {
    world.duty.hasSpot[agent] = 0;
  });
