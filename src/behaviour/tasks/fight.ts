import { addComponent, removeComponent } from 'bitecs';
import { Look, NOBODY, Pace, Purpose, Trigger } from '../../components/codes.ts';
import { Spot } from '../../components/spot.ts';
import type { World } from '../../components/world.ts';
import { ACTIVITIES } from '../../core/definitions.ts';
import { toTicks } from '../../core/units.ts';
import { playActivity, type TaskStatus } from '../../hfsm/index.ts';
import { STRIKES, type StrikeName, startReload } from '../../mechanics/arms.ts';
import { CHEST_BELOW_EYE } from '../../mechanics/ballistics.ts';
import { seesTarget } from '../../mechanics/beliefs.ts';
import { roll } from '../../mechanics/dice.ts';
import { readClearShot } from '../../mechanics/firing-spots.ts';
import { readEye } from '../../mechanics/places.ts';
import { setPace, stepTo } from '../../mechanics/routes.ts';
import { untilTimeUp } from './idle.ts';
import { fireAtWill, routeStatus } from './move.ts';
import { isTimeUp, keepDown, kneelIfClear, startTimer, type TaskSteps } from './task.ts';

const here = new Spot();
const aside = new Spot();

function burst(trigger: number): TaskSteps {
  return {
    start(world, agent) {
      if (seesTarget(world, agent))
        here
          .read(world.components.beliefs, world.components.combat.slot[agent])
          .write(world.components.cover.watch, agent);
      world.components.scratch.counter[agent] = world.components.weapon.bursts[agent];
      world.components.intent.look[agent] = Look.target;
      world.components.intent.trigger[agent] = trigger;
      startTimer(world, agent, trigger === Trigger.suppress ? toTicks(3) : world.ticks.aim.patience);
      return 'running';
    },
    run(world, agent) {
      if (world.components.ammo.loaded[agent] === 0) return 'noAmmo';
      if (world.components.weapon.bursts[agent] !== world.components.scratch.counter[agent]) return 'done';
      if (world.components.combat.target[agent] === NOBODY) return 'done';
      if (world.components.combat.distance[agent] > world.components.weapon.range[agent]) return 'outOfRange';
      if (seesTarget(world, agent)) startTimer(world, agent, world.ticks.aim.patience);
      // Its target has fallen, and the next is out of sight.
      if (world.components.combat.wonAt[agent] === world.run.tick[0] - 1 && !seesTarget(world, agent)) return 'done';
      return isTimeUp(world, agent) ? 'noTarget' : 'running';
    },
  };
}

export const fireBurst = (): TaskSteps => burst(Trigger.atWill);
/** Fires at where the target is believed to be, seen or not. */
export const suppress = (): TaskSteps => burst(Trigger.suppress);

/** A burst from one knee where that is possible. */
export function fireLow(): TaskSteps {
  const { start, run } = fireBurst();
  return {
    start(world, agent) {
      if (seesTarget(world, agent)) {
        readEye(world, world.components.combat.target[agent], aside).y -= CHEST_BELOW_EYE;
        kneelIfClear(world, agent, aside);
      }
      return start?.(world, agent) ?? 'running';
    },
    run,
  };
}

export function reload(): TaskSteps {
  return {
    start(world, agent) {
      keepDown(world, agent);
      if (world.components.combat.target[agent] !== NOBODY) world.components.intent.look[agent] = Look.target;
      return startReload(world, agent) ? 'running' : 'noAmmo';
    },
    run: (world, agent) => (world.components.ammo.reloadEndsAt[agent] === 0 ? 'done' : 'running'),
  };
}

/** Starts a reload that goes on during the tasks that follow. */
export function topUp(): TaskSteps {
  return {
    start(world, agent) {
      if (world.components.ammo.loaded[agent] * 2 < world.components.ammo.magazine[agent]) startReload(world, agent);
      return 'done';
    },
  };
}

export function strike(name: StrikeName): TaskSteps {
  const move = STRIKES.findIndex((candidate) => candidate.name === name);
  return {
    start(world, agent) {
      const { melee } = world.components;
      if (!seesTarget(world, agent)) return 'noTarget';
      addComponent(world, agent, melee);
      melee.move[agent] = move;
      melee.victim[agent] = world.components.combat.target[agent];
      melee.landsAt[agent] = world.run.tick[0] + STRIKES[move].windUp;
      world.components.intent.look[agent] = Look.target;
      startTimer(world, agent, STRIKES[move].lasts);
      playActivity(world.minds, agent, ACTIVITIES.indexOf(name), STRIKES[move].lasts);
      return 'running';
    },
    run: untilTimeUp,
    stop(world, agent) {
      removeComponent(world, agent, world.components.melee);
    },
  };
}

function stepFiring(world: World, agent: number): TaskStatus {
  fireAtWill(world, agent);
  return routeStatus(world, agent);
}

export function stepClear(): TaskSteps {
  return {
    start(world, agent) {
      if (!readClearShot(world, agent, aside)) return 'noPlace';
      setPace(world, agent, Pace.jog);
      stepTo(world, agent, aside);
      return 'running';
    },
    run: (world, agent) =>
      world.components.weapon.firedAt[agent] >= world.components.route.plannedAt[agent] + 2
        ? 'done'
        : stepFiring(world, agent),
  };
}

export function sidestep(): TaskSteps {
  return {
    start(world, agent) {
      const side = roll(world, agent, Purpose.dodge, 2)
        ? world.tuning.movement.sidestep
        : -world.tuning.movement.sidestep;
      aside.copy(here.read(world.components.position, agent));
      aside.x += world.components.body.faceZ[agent] * side;
      aside.z -= world.components.body.faceX[agent] * side;
      aside.reachFrom(world, here);
      setPace(world, agent, Pace.run);
      stepTo(world, agent, aside);
      return 'running';
    },
    run: stepFiring,
  };
}
