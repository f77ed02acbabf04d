import {
  CHEST_BELOW_EYE,
  EYE_HEIGHT,
  findInLine,
  fireAtWill,
  isClear,
  isFleeing,
  isTimeUp,
  isWithin,
  kneelIfClear,
  lookAt,
  NOBODY,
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
  Vec3,
  type World,
} from '../../api/engine.ts';
import { chooseAngle } from './choose-angle.ts';
import { bearsShield } from './shields.ts';
import { hasZeal, isCommitted, isShelteringAnyone, isSlow } from './temper.ts';

const THERE = 0.06;

const spot = new Spot();
const mark = new Spot();
const eye = new Vec3();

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
  const { intent, angle } = world.components;
  fireAtWill(world, agent);
  intent.keepsClose[agent] = angle.sheltered[agent] || bearsShield(world, agent) ? 1 : 0;
  const spared = isFleeing(world, agent) && world.components.combat.distance[agent] > world.tuning.threat.close;
  if (intent.trigger[agent] !== Trigger.hold && !spared) return;
  lookAt(world, agent, mark.read(angle.foe, agent));
  intent.trigger[agent] = Trigger.ready;
}

function hasShot(world: World, agent: number): boolean {
  const { position, angle } = world.components;
  eye.copy(spot.read(position, agent)).y += EYE_HEIGHT;
  mark.read(angle.foe, agent).y = angle.foeEye[agent];
  return isClear(world.level, world.doorways.open, eye, mark) && findInLine(world, agent, eye, mark) === NOBODY;
}

/** Sets off by a route, for as long as it would have held a spot. */
function travel(world: World, agent: number, to: Spot): TaskStatus {
  const { angle } = world.components;
  releaseCover(world, agent);
  angle.travels[agent] = 1;
  startTimer(world, agent, world.ticks.gunfight.holdFor);
  return planRoute(world, agent, to, null) ? 'running' : 'noPath';
}

export const takeAngle: TaskSteps = {
  start(world, agent) {
    const { angle, ammo, position, role, squad } = world.components;
    noteHits(world, agent);
    angle.travels[agent] = 0;
    if (ammo.loaded[agent] === 0 && !isShelteringAnyone(world, agent)) startReload(world, agent);
    if (!chooseAngle(world, agent)) return 'noTarget';
    if (!angle.fires[agent] && ammo.loaded[agent] * 2 < ammo.magazine[agent]) startReload(world, agent);
    const isIdle = !angle.hasLines[agent] && hasZeal(world, agent) && !seesTarget(world, agent);
    const hangsBack = role.station[agent] === StationCode.rear && world.components.combat.outOfStation[agent] === 1;
    if (isIdle && !hangsBack && (squad.engaged[role.squad[agent]] > 0 || isCommitted(world, agent)))
      return travel(world, agent, spot.read(angle.foe, agent));
    if (isWithin(position, agent, angle.spot, agent, THERE)) return 'done';
    releaseCover(world, agent);
    angle.edging[agent] =
      angle.fires[agent] && !angle.sheltered[agent] && !bearsShield(world, agent) && !hasShot(world, agent) ? 1 : 0;
    stepTo(world, agent, spot.read(angle.spot, agent));
    return 'running';
  },
  run(world, agent) {
    const { angle, position } = world.components;
    if (angle.travels[agent]) {
      setPace(world, agent, Pace.run);
      fireAtWill(world, agent);
      return isTimeUp(world, agent) || seesTarget(world, agent) ? 'done' : routeStatus(world, agent);
    }
    if (angle.edging[agent] && !angle.atEdge[agent] && hasShot(world, agent)) return 'done';
    // A hit on the way into the open is a reason to think again, with no stop between.
    if (angle.fires[agent] && isNewlyHit(world, agent)) {
      angle.travels[agent] = 1;
      return 'done';
    }
    const near = isWithin(position, agent, angle.spot, agent, world.tuning.gunfight.walksWithin);
    setPace(world, agent, near && angle.fires[agent] ? Pace.walk : Pace.run);
    bearArms(world, agent);
    return routeStatus(world, agent);
  },
};

/** Counts a move to another place to fire from as a change of cover. Its first place is no change. */
function noteStand(world: World, agent: number): void {
  const { angle, position, tally } = world.components;
  if (!angle.fires[agent] || angle.travels[agent]) return;
  if (isWithin(position, agent, angle.stand, agent, world.tuning.gunfight.newStand)) return;
  if (angle.standSince[agent] > 0) tally.coverChanges[agent]++;
  angle.standSince[agent] = world.run.tick[0];
  spot.read(position, agent).write(angle.stand, agent);
}

export const tradeFire: TaskSteps = {
  start(world, agent) {
    noteStand(world, agent);
    startTimer(world, agent, world.ticks.gunfight.holdFor);
    return world.components.angle.travels[agent] ? 'done' : 'running';
  },
  run(world, agent) {
    const { angle, intent, ammo, weapon, combat, scratch } = world.components;
    const now = world.run.tick[0];
    const justBegun = scratch.timer[agent] - now === world.ticks.gunfight.holdFor;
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
    return ranDry || isNewlyHit(world, agent) || now >= scratch.timer[agent] + (aiming ? weapon.aimTime[agent] : 0)
      ? 'done'
      : 'running';
  },
};
