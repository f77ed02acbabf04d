import {
  CHEST_BELOW_EYE,
  centimetresBetween,
  EYE_HEIGHT,
  findInLine,
  fireAtWill,
  isClear,
  isFleeing,
  isTimeUp,
  isWithin,
  isWithinView,
  kneelIfClear,
  lookAt,
  NOBODY,
  Pace,
  planRoute,
  readEye,
  releaseCover,
  routeStatus,
  Spot,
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
import { chooseAngle, hasZeal, isCommitted } from './choose-angle.ts';
import { bearsShield } from './foes.ts';
import { reviewFront } from './front.ts';

/** Metres from the main body within which there is no point in going nearer. */
const BESIDE = 2;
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

/** Fires at its target if that is in view, and otherwise keeps its weapon on the enemy that it chose its spot for. */
function bearArms(world: World, agent: number): void {
  const { intent, angle } = world.components;
  fireAtWill(world, agent);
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

/** Nobody has an enemy in view, and the squad is not going in. */
function isWaiting(world: World, agent: number): boolean {
  const { squad, role } = world.components;
  const lull = world.run.tick[0] - squad.engagedAt[role.squad[agent]];
  return (
    lull > world.ticks.gunfight.lull &&
    !seesTarget(world, agent) &&
    !isCommitted(world, agent) &&
    reviewFront(world, agent)
  );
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
    const { angle, ammo, position, front, role, squad } = world.components;
    const waits = isWaiting(world, agent);
    const anchor = front.anchor[role.squad[agent]];
    noteHits(world, agent);
    angle.travels[agent] = 0;
    if (ammo.loaded[agent] === 0) startReload(world, agent);
    if (!chooseAngle(world, agent, waits)) return 'noTarget';
    if ((waits || !angle.fires[agent]) && ammo.loaded[agent] * 2 < ammo.magazine[agent]) startReload(world, agent);
    const idle = !angle.hasLines[agent] && hasZeal(world, agent);
    if (waits && anchor !== agent && !isFleeing(world, agent)) {
      const strayed = centimetresBetween(position, agent, position, anchor) > 100 * world.tuning.gunfight.together;
      const adrift = idle && !isWithinView(world, position, agent, position, anchor, BESIDE);
      if (strayed || adrift) return travel(world, agent, spot.read(position, anchor));
    } else if (
      idle &&
      !waits &&
      !seesTarget(world, agent) &&
      (squad.engaged[role.squad[agent]] > 0 || isCommitted(world, agent))
    ) {
      return travel(world, agent, spot.read(angle.foe, agent));
    }
    if (isWithin(position, agent, angle.spot, agent, THERE)) return 'done';
    releaseCover(world, agent);
    angle.edging[agent] = angle.fires[agent] && !waits && !hasShot(world, agent) ? 1 : 0;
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
    if (angle.edging[agent] && angle.atEdge[agent] === 0 && hasShot(world, agent)) return 'done';
    const near = isWithin(position, agent, angle.spot, agent, world.tuning.gunfight.walksWithin);
    setPace(world, agent, near && angle.fires[agent] ? Pace.walk : Pace.run);
    bearArms(world, agent);
    return routeStatus(world, agent);
  },
};

export const tradeFire: TaskSteps = {
  start(world, agent) {
    startTimer(world, agent, world.ticks.gunfight.holdFor);
    return world.components.angle.travels[agent] ? 'done' : 'running';
  },
  run(world, agent) {
    const { angle, intent, ammo, weapon, combat, scratch } = world.components;
    const now = world.run.tick[0];
    const justBegun = scratch.timer[agent] - now === world.ticks.gunfight.holdFor;
    bearArms(world, agent);
    // A slow weapon is worked from as low as its bearer can get.
    if (!angle.fires[agent] || weapon.readyAt[agent] > now + weapon.aimTime[agent] / 4) {
      if (!angle.fires[agent] || weapon.interval[agent] > weapon.aimTime[agent])
        intent.crouch[agent] = bearsShield(world, agent) ? 0 : 1;
    } else if (seesTarget(world, agent)) {
      readEye(world, combat.target[agent], mark).y -= CHEST_BELOW_EYE;
      kneelIfClear(world, agent, mark);
    } else intent.crouch[agent] = 0;
    if (justBegun) return 'running';
    const ranDry = ammo.loaded[agent] === 0 && ammo.reloadEndsAt[agent] === 0;
    const surprised = now - angle.hitAt[agent] >= world.ticks.gunfight.singledOutFor;
    // An aim that is nearly made is seen through.
    const aiming = angle.fires[agent] && seesTarget(world, agent) && weapon.aimed[agent] <= weapon.aimTime[agent];
    return ranDry ||
      (noteHits(world, agent) && surprised) ||
      now >= scratch.timer[agent] + (aiming ? weapon.aimTime[agent] : 0)
      ? 'done'
      : 'running';
  },
};
