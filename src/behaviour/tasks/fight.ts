import { Look, NOBODY, Pace, Purpose, Trigger } from '../../components/codes.ts';
import { ACTIVITIES } from '../../core/definitions.ts';
import { toTicks } from '../../core/units.ts';
import { playActivity } from '../../hfsm/index.ts';
import { STRIKES, type StrikeName, startReload } from '../../mechanics/arms.ts';
import { CHEST_BELOW_EYE } from '../../mechanics/ballistics.ts';
import { seesTarget } from '../../mechanics/beliefs.ts';
import { roll } from '../../mechanics/dice.ts';
import { readEye, Spot } from '../../mechanics/places.ts';
import { setPace, stepTo } from '../../mechanics/routes.ts';
import { untilTimeUp } from './idle.ts';
import { fireAtWill, routeStatus } from './move.ts';
import { type GameTask, isTimeUp, keepDown, kneelIfClear, startTimer, task } from './task.ts';

/** How long it keeps its weapon on a target that has ducked. */
const PATIENCE = toTicks(0.4);
const SIDESTEP = 1.2;

const here = new Spot();
const aside = new Spot();

function burst(name: string, trigger: number): GameTask {
  return task(name, {
    start(world, agent) {
      if (seesTarget(world, agent)) here.read(world.beliefs, world.combat.slot[agent]).write(world.cover.watch, agent);
      world.duty.counter[agent] = world.weapon.bursts[agent];
      world.intent.look[agent] = Look.target;
      world.intent.trigger[agent] = trigger;
      startTimer(world, agent, trigger === Trigger.suppress ? toTicks(3) : PATIENCE);
      return 'running';
    },
    run(world, agent) {
      if (world.ammo.loaded[agent] === 0) return 'noAmmo';
      if (world.weapon.bursts[agent] !== world.duty.counter[agent]) return 'done';
      if (world.combat.target[agent] === NOBODY) return 'done';
      if (world.combat.distance[agent] > world.weapon.range[agent]) return 'outOfRange';
      if (seesTarget(world, agent)) startTimer(world, agent, PATIENCE);
      // Its target has fallen, and the next is out of sight.
      if (world.combat.wonAt[agent] === world.run.tick[0] - 1 && !seesTarget(world, agent)) return 'done';
      return isTimeUp(world, agent) ? 'noTarget' : 'running';
    },
  });
}

export const fireBurst = (): GameTask => burst('fireBurst', Trigger.atWill);
/** Fires at where the target is believed to be, seen or not. */
export const suppress = (): GameTask => burst('suppress', Trigger.suppress);

/** A burst from one knee where that is possible. */
export function fireLow(): GameTask {
  const { start, run } = fireBurst();
  return task('fireLow', {
    start(world, agent) {
      if (seesTarget(world, agent)) {
        readEye(world, world.combat.target[agent], aside).y -= CHEST_BELOW_EYE;
        kneelIfClear(world, agent, aside);
      }
      return start?.(world, agent) ?? 'running';
    },
    run,
  });
}

export function reload(): GameTask {
  return task('reload', {
    start(world, agent) {
      keepDown(world, agent);
      if (world.combat.target[agent] !== NOBODY) world.intent.look[agent] = Look.target;
      return startReload(world, agent) ? 'running' : 'noAmmo';
    },
    run: (world, agent) => (world.ammo.reloadEndsAt[agent] === 0 ? 'done' : 'running'),
  });
}

/** Starts a reload that goes on during the tasks that follow. */
export function topUp(): GameTask {
  return task('topUp', {
    start(world, agent) {
      if (world.ammo.loaded[agent] * 2 < world.ammo.magazine[agent]) startReload(world, agent);
      return 'done';
    },
  });
}

export function strike(name: StrikeName): GameTask {
  const move = STRIKES.findIndex((candidate) => candidate.name === name);
  return task(`strike(${name})`, {
    start(world, agent) {
      const { melee } = world;
      if (!seesTarget(world, agent)) return 'noTarget';
      melee.move[agent] = move;
      melee.victim[agent] = world.combat.target[agent];
      melee.landsAt[agent] = world.run.tick[0] + STRIKES[move].windUp;
      world.intent.look[agent] = Look.target;
      startTimer(world, agent, STRIKES[move].lasts);
      playActivity(world.minds, agent, ACTIVITIES.indexOf(name), STRIKES[move].lasts);
      return 'running';
    },
    run: untilTimeUp,
    stop(world, agent) {
      world.melee.victim[agent] = NOBODY;
    },
  });
}

export function sidestep(): GameTask {
  return task('sidestep', {
    start(world, agent) {
      const side = roll(world, agent, Purpose.dodge, 2) ? SIDESTEP : -SIDESTEP;
      aside.copy(here.read(world.position, agent));
      aside.x += world.body.faceZ[agent] * side;
      aside.z -= world.body.faceX[agent] * side;
      aside.reachFrom(world, here);
      setPace(world, agent, Pace.run);
      stepTo(world, agent, aside);
      return 'running';
    },
    run(world, agent) {
      fireAtWill(world, agent);
      return routeStatus(world, agent);
    },
  });
}
