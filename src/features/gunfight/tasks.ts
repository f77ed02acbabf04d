import {
  CHEST_BELOW_EYE,
  fireAtWill,
  isFleeing,
  isTimeUp,
  isWithin,
  kneelIfClear,
  lookAt,
  Pace,
  planRoute,
  readEye,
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
  Trigger,
  type World,
} from '../../api/engine.ts';
import { chooseAngle } from './choose-angle.ts';
import { findOpening, inchOut } from './come-out.ts';
import { isWarned } from './look-ahead.ts';
import { hasChosen } from './mates.ts';
import { bearsShield } from './shields.ts';
import { hasZeal, isCommitted, isShelteringAnyone, isSlow, ticksOfStalemate } from './temper.ts';

const THERE = 0.06;

const spot = new Spot();
const mark = new Spot();

/** True if it has been hit since it last looked. */
function noteHits(world: World, agent: number): boolean {
  const { angle, tally } = world.components;
  if (angle.hits[agent] === tally.hitsTaken[agent]) return false;
  angle.hits[agent] = tally.hitsTaken[agent];
  angle.hitAt[agent] = world.components.senses.shotAtTick[agent];
  return true;
}

/** The first hit for a while. */
function isNewlyHit(world: World, agent: number): boolean {
  const wasLeftAlone = world.run.tick[0] - world.components.angle.hitAt[agent] >= world.ticks.gunfight.singledOutFor;
  return noteHits(world, agent) && wasLeftAlone;
}

/** Fires at its target if that is in view, and otherwise keeps its weapon on the enemy that it chose its spot for. */
function bearArms(world: World, agent: number): void {
  const { intent, angle, health } = world.components;
  fireAtWill(world, agent);
  // Whoever has chosen to show itself does not rest in the enemy's sights.
  const isFit = health.points[agent] >= health.max[agent] * world.tuning.threat.lowHealth;
  if (intent.trigger[agent] === Trigger.atWill && angle.fires[agent] && isFit)
    intent.trigger[agent] = Trigger.sustained;
  intent.keepsClose[agent] = angle.sheltered[agent] || bearsShield(world, agent) ? 1 : 0;
  const spared = isFleeing(world, agent) && world.components.combat.distance[agent] > world.tuning.threat.close;
  if (intent.trigger[agent] !== Trigger.hold && !spared) return;
  lookAt(world, agent, mark.read(angle.foe, agent));
  intent.trigger[agent] = Trigger.ready;
}

/** Sets off by a route, until that is about to come into an enemy's view. */
function travel(world: World, agent: number, to: Spot): TaskStatus {
  const { angle } = world.components;
  releaseCover(world, agent);
  angle.travels[agent] = 1;
  startTimer(world, agent, isWarned(world, agent) ? world.ticks.gunfight.holdFor : world.ticks.gunfight.travelFor);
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

/** Counts a move to another place to fire from as a change of cover. Its first place is no change. */
function noteStand(world: World, agent: number): void {
  const { angle, position, tally } = world.components;
  if (!angle.fires[agent]) return;
  if (isWithin(position, agent, angle.stand, agent, world.tuning.gunfight.newStand)) return;
  if (angle.standSince[agent] > 0) tally.coverChanges[agent]++;
  angle.standSince[agent] = world.run.tick[0];
  spot.read(position, agent).write(angle.stand, agent);
}

/** With no line nearby, little is lost by choosing less often. */
const holdsFor = ({ components: { angle }, ticks }: World, agent: number): number =>
  angle.hasLines[agent] ? ticks.gunfight.holdFor : ticks.gunfight.travelFor;

export const tradeFire: TaskSteps = {
  start(world, agent) {
    if (!world.components.angle.hasArrived[agent]) return 'done';
    noteStand(world, agent);
    startTimer(world, agent, holdsFor(world, agent));
    return 'running';
  },
  run(world, agent) {
    const { angle, intent, ammo, weapon, combat, scratch } = world.components;
    const now = world.run.tick[0];
    const justBegun = scratch.timer[agent] - now === holdsFor(world, agent);
    bearArms(world, agent);
    const isWorkingBolt = isSlow(world, agent) && weapon.readyAt[agent] > now + weapon.aimTime[agent] / 4;
    if (!angle.fires[agent] || isWorkingBolt) intent.crouch[agent] = 1;
    else if (seesTarget(world, agent)) {
      readEye(world, combat.target[agent], mark).y -= CHEST_BELOW_EYE;
      kneelIfClear(world, agent, mark);
    } else intent.crouch[agent] = 0;
    if (justBegun) return 'running';
    const ranDry =
      ammo.loaded[agent] === 0 && ammo.reloadEndsAt[agent] === 0 && weapon.firedAt[agent] >= angle.chosenAt[agent];
    // An aim that is nearly made is seen through.
    const aiming = angle.fires[agent] && seesTarget(world, agent) && weapon.aimed[agent] <= weapon.aimTime[agent];
    const isFound =
      !angle.hasLines[agent] && seesTarget(world, agent) && now - angle.chosenAt[agent] >= world.ticks.gunfight.holdFor;
    return ranDry ||
      isFound ||
      isNewlyHit(world, agent) ||
      now >= scratch.timer[agent] + (aiming ? weapon.aimTime[agent] : 0)
      ? 'done'
      : 'running';
  },
};
