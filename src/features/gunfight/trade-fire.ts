import {
  CHEST_BELOW_EYE,
  isWithin,
  kneelIfClear,
  readEye,
  Spot,
  seesTarget,
  startTimer,
  type TaskSteps,
  type World,
} from '../../api/engine.ts';
import { bearArms, isNewlyHit } from './bearing.ts';
import { isSlow } from './foes.ts';

const spot = new Spot();
const mark = new Spot();

/** Counts a move to another place to fire from as a change of cover. Its first place is no change. */
function noteStand(world: World, agent: number): void {
  const { angle, position, tally } = world.components;
  if (!angle.fires[agent]) return;
  if (isWithin(position, agent, angle.stand, agent, world.tuning.gunfight.newStand)) return;
  if (angle.standSince[agent] > 0) tally.coverChanges[agent]++;
  angle.standSince[agent] = world.run.tick[0];
  spot.read(position, agent).write(angle.stand, agent);
}

/** One who hides beside a line watches for its chance. Any other loses little by choosing less often. */
const holdsFor = ({ components: { angle }, ticks }: World, agent: number): number =>
  angle.hasLines[agent] && !angle.fires[agent] ? ticks.gunfight.holdFor : ticks.gunfight.chooseEvery;

/** It fires from one knee where it can, and keeps down while it has nothing to fire. */
function takePosture(world: World, agent: number): void {
  const { angle, intent, weapon, combat } = world.components;
  const isWorkingBolt = isSlow(world, agent) && weapon.readyAt[agent] > world.run.tick[0] + weapon.aimTime[agent] / 4;
  if (!angle.fires[agent] || isWorkingBolt) intent.crouch[agent] = 1;
  else if (seesTarget(world, agent)) {
    readEye(world, combat.target[agent], mark).y -= CHEST_BELOW_EYE;
    kneelIfClear(world, agent, mark);
  } else intent.crouch[agent] = 0;
}

function isTimeToChoose(world: World, agent: number): boolean {
  const { angle, ammo, weapon, scratch } = world.components;
  const now = world.run.tick[0];
  const ranDry =
    ammo.loaded[agent] === 0 && ammo.reloadEndsAt[agent] === 0 && weapon.firedAt[agent] >= angle.chosenAt[agent];
  const isFound = !angle.hasLines[agent] && seesTarget(world, agent);
  const hasShot = isSlow(world, agent) && weapon.firedAt[agent] >= angle.chosenAt[agent];
  if (ranDry || hasShot || (isFound && now - angle.chosenAt[agent] >= world.ticks.gunfight.holdFor)) return true;
  // An aim that is nearly made is seen through.
  const aiming = angle.fires[agent] && seesTarget(world, agent) && weapon.aimed[agent] <= weapon.aimTime[agent];
  return isNewlyHit(world, agent) || now >= scratch.timer[agent] + (aiming ? weapon.aimTime[agent] : 0);
}

export const tradeFire: TaskSteps = {
  start(world, agent) {
    if (!world.components.angle.hasArrived[agent]) return 'done';
    noteStand(world, agent);
    startTimer(world, agent, holdsFor(world, agent));
    return 'running';
  },
  run(world, agent) {
    const justBegun = world.components.scratch.timer[agent] - world.run.tick[0] === holdsFor(world, agent);
    bearArms(world, agent);
    takePosture(world, agent);
    return !justBegun && isTimeToChoose(world, agent) ? 'done' : 'running';
  },
};
