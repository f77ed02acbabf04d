import type { SimEvent } from '../src/core/events.ts';
import { onEvent, step, tickOf, type World } from '../src/sim/index.ts';
import { fallsAreReal, nobodyThrashes, onlyEnemiesAreAimedAt } from './invariants/conduct.ts';
import { devicesKeepToTheirState, grenadesAddUp, keysAreNeeded } from './invariants/devices.ts';
import { hostsKeepTheirHealth, posesAreKept } from './invariants/host.ts';
import { claimsAreHeld, membershipAgrees, statesFollowEvents } from './invariants/minds.ts';
import { hostagesKeepStill, relationsHold } from './invariants/people.ts';
import {
  bodiesKeepToTheFloor,
  linksTakeOneAtATime,
  shotsStopAtSolids,
  sightStopsAtSolids,
} from './invariants/space.ts';
import { bagsAddUp, numbersAreFinite, suppliesAddUp } from './invariants/sums.ts';

const INVARIANTS = [
  numbersAreFinite,
  bodiesKeepToTheFloor,
  sightStopsAtSolids,
  shotsStopAtSolids,
  linksTakeOneAtATime,
  suppliesAddUp,
  bagsAddUp,
  hostsKeepTheirHealth,
  posesAreKept,
  fallsAreReal,
  nobodyThrashes,
  hostagesKeepStill,
  relationsHold,
  keysAreNeeded,
  devicesKeepToTheirState,
  grenadesAddUp,
  onlyEnemiesAreAimedAt,
  statesFollowEvents,
  claimsAreHeld,
  membershipAgrees,
];

export interface Watch {
  /** Steps the world and returns the step's events. Throws if that broke an invariant. */
  step(): SimEvent[];
  stop(): void;
}

export function watch(world: World): Watch {
  const checks = INVARIANTS.map((invariant) => invariant(world));
  let events: SimEvent[] = [];
  const stop = onEvent(world, (event) => events.push(event));
  return {
    stop,
    step(): SimEvent[] {
      events = [];
      step(world);
      for (let i = 0; i < checks.length; i++) {
        const fault = checks[i](events);
        if (fault) throw new Error(`${INVARIANTS[i].name} at tick ${tickOf(world)}: ${fault}`);
      }
      return events;
    },
  };
}
