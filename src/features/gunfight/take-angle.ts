import {
  fireAtWill,
  isTimeUp,
  isWithin,
  Pace,
  planRoute,
  releaseCover,
  routeStatus,
  Spot,
  StationCode,
  seesTarget,
  setPace,
  startReload,
  startTimer,
  stepTo,
  type TaskStatus,
  type TaskSteps,
  type World,
} from '../../api/engine.ts';
import { bearArms, isNewlyHit, noteHits } from './bearing.ts';
import { chooseAngle } from './choose-angle.ts';
import { findOpening, inchOut } from './come-out.ts';
import { isWarned } from './look-ahead.ts';
import { hasChosen } from './mates.ts';
import { hasZeal, isCommitted, isShelteringAnyone, ticksOfStalemate } from './temper.ts';

/** Metres from its spot. */
const THERE = 0.06;

const spot = new Spot();

/** Sets off by a route, until that is about to come into an enemy's view. */
function travel(world: World, agent: number, to: Spot): TaskStatus {
  const { angle } = world.components;
  releaseCover(world, agent);
  angle.travels[agent] = 1;
  startTimer(world, agent, isWarned(world, agent) ? world.ticks.gunfight.holdFor : world.ticks.gunfight.chooseEvery);
  return planRoute(world, agent, to, null) ? 'running' : 'noPath';
}

/** There is nothing to be had nearby, and the fight is elsewhere or has stalled. */
function mustGoOn(world: World, agent: number): boolean {
  const { angle, combat, role, squad } = world.components;
  if (!hasZeal(world, agent) || seesTarget(world, agent)) return false;
  if (ticksOfStalemate(world, agent) > world.ticks.gunfight.longestStalemate) return true;
  const hangsBack = role.station[agent] === StationCode.rear && combat.outOfStation[agent] === 1;
  return !angle.hasLines[agent] && !hangsBack && (squad.engaged[role.squad[agent]] > 0 || isCommitted(world, agent));
}

function arrive(world: World, agent: number): TaskStatus {
  world.components.angle.hasArrived[agent] = 1;
  return 'done';
}

function keepTravelling(world: World, agent: number): TaskStatus {
  const { angle } = world.components;
  setPace(world, agent, Pace.run);
  fireAtWill(world, agent);
  // A warning that comes as it sets out is of ground that it has just weighed.
  const isNewlyWarned = angle.warnedUntil[agent] - world.ticks.gunfight.warned > angle.chosenAt[agent];
  const looksAgain = isTimeUp(world, agent) || isNewlyWarned || seesTarget(world, agent) || isNewlyHit(world, agent);
  return looksAgain ? 'done' : routeStatus(world, agent);
}

export const takeAngle: TaskSteps = {
  start(world, agent) {
    const { angle, ammo, position } = world.components;
    noteHits(world, agent);
    if (!hasChosen(world, agent)) angle.choosingSince[agent] = world.run.tick[0];
    angle.travels[agent] = angle.hasArrived[agent] = 0;
    if (ammo.loaded[agent] === 0 && !isShelteringAnyone(world, agent)) startReload(world, agent);
    if (!chooseAngle(world, agent)) return 'noTarget';
    if (!angle.fires[agent] && ammo.loaded[agent] * 2 < ammo.magazine[agent]) startReload(world, agent);
    if (mustGoOn(world, agent)) return travel(world, agent, spot.read(angle.foe, agent));
    if (isWithin(position, agent, angle.spot, agent, THERE)) return arrive(world, agent);
    releaseCover(world, agent);
    findOpening(world, agent);
    stepTo(world, agent, spot.read(angle.spot, agent));
    return 'running';
  },
  run(world, agent) {
    const { angle, position } = world.components;
    if (angle.travels[agent]) return keepTravelling(world, agent);
    // A hit on the way into the open is a reason to think again, with no stop between.
    if (angle.fires[agent] && isNewlyHit(world, agent)) return 'done';
    const near = isWithin(position, agent, angle.spot, agent, world.tuning.gunfight.walksWithin);
    setPace(world, agent, near && angle.fires[agent] ? Pace.walk : Pace.run);
    bearArms(world, agent);
    if (!seesTarget(world, agent)) inchOut(world, agent);
    const status = routeStatus(world, agent);
    return status === 'done' ? arrive(world, agent) : status;
  },
};
