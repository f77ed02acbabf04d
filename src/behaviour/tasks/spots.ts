import type { Place } from '../../components/contracts.ts';
import { Spot } from '../../components/spot.ts';
import type { World } from '../../components/world.ts';
import { readAway, readHidden, readRear, readVantage } from '../../mechanics/spots.ts';
import { instantly } from './idle.ts';
import type { TaskSteps } from './task.ts';

export const SPOT_FINDERS = { rear: readRear, away: readAway, hidden: readHidden, vantage: readVantage };

const found = new Spot();

export function giveSpot(world: World, agent: number, spot: Spot): void {
  const { errand } = world.components;
  spot.write(errand.spot, agent);
  errand.hasSpot[agent] = 1;
}

/** Picks the place that `spot` then stands for. */
export function findSpot(find: Place['read']): TaskSteps {
  return {
    start(world, agent) {
      if (!find(world, agent, found)) return 'noPlace';
      giveSpot(world, agent, found);
      return 'done';
    },
  };
}

export const leaveSpot = (): TaskSteps =>
  instantly((world, agent) => {
    world.components.errand.hasSpot[agent] = 0;
  });
