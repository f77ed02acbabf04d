import { Pace, ScriptState } from '../../components/codes.ts';
import { giveNews } from '../../components/signals.ts';
import { Spot } from '../../components/spot.ts';
import type { World } from '../../components/world.ts';
import { ACTIVITIES, type ScriptStep } from '../../core/definitions.ts';
import { toTicks } from '../../core/units.ts';
import { playActivity, type TaskStatus } from '../../hfsm/index.ts';
import { announce } from '../../mechanics/report.ts';
import { planRoute, setPace } from '../../mechanics/routes.ts';
import { isInReach, readStand } from '../../mechanics/sites.ts';
import { GESTURE_LASTS, isFacingLook, untilTimeUp } from './idle.ts';
import { isHeldUp, routeStatus } from './move.ts';
import { lookAt, relax, startTimer, type TaskSteps } from './task.ts';
import { continueWork } from './work.ts';

const spot = new Spot();

function setOff(world: World, agent: number, pace: number): TaskStatus {
  setPace(world, agent, pace);
  return spot.settle(world, 2) && planRoute(world, agent, spot, null) ? 'running' : 'noPath';
}

function startStep(world: World, agent: number, step: ScriptStep): TaskStatus {
  if ('walkTo' in step || 'runTo' in step) {
    spot.load('walkTo' in step ? step.walkTo : step.runTo);
    return setOff(world, agent, 'walkTo' in step ? Pace.walk : Pace.run);
  }
  if ('use' in step) {
    const site = world.sites.get(step.use) as number;
    world.components.work.done[agent] = 0;
    readStand(world, agent, site, spot);
    return setOff(world, agent, Pace.walk);
  }
  if ('face' in step) lookAt(world, agent, spot.load(step.face));
  else if ('wait' in step) startTimer(world, agent, toTicks(step.wait));
  else if ('say' in step) announce(world, agent, step.say);
  else {
    playActivity(world.minds, agent, ACTIVITIES.indexOf(step.play), GESTURE_LASTS);
    startTimer(world, agent, GESTURE_LASTS);
  }
  return 'say' in step ? 'done' : 'running';
}

function continueStep(world: World, agent: number, step: ScriptStep): TaskStatus {
  if ('walkTo' in step || 'runTo' in step) return routeStatus(world, agent);
  if ('face' in step) return isFacingLook(world, agent) ? 'done' : 'running';
  if (!('use' in step)) return untilTimeUp(world, agent);
  const site = world.sites.get(step.use) as number;
  const walking = routeStatus(world, agent);
  if (walking === 'done') return continueWork(world, agent, site);
  return walking === 'doorShut' && isInReach(world, agent, site, 0) ? continueWork(world, agent, site) : walking;
}

export function endScript(world: World, agent: number): void {
  if (world.components.duty.script[agent] < 0) return;
  world.script.state[world.components.duty.script[agent]] = ScriptState.over;
  world.components.duty.script[agent] = -1;
  giveNews(world, agent);
}

/** Plays the agent's script from the step that it had reached. A step that cannot be done ends the script. */
export function followScript(): TaskSteps {
  return {
    start(world, agent) {
      world.components.scratch.counter[agent] = -1;
      return 'running';
    },
    run(world, agent) {
      const { duty, scratch } = world.components;
      const { script } = world;
      const index = duty.script[agent];
      if (index < 0) return 'done';
      const step: ScriptStep | undefined = world.scene.scripts[index].steps[script.step[index]];
      let status: TaskStatus = 'done';
      if (step) {
        const started = scratch.counter[agent] === script.step[index];
        scratch.counter[agent] = script.step[index];
        status = started ? continueStep(world, agent, step) : startStep(world, agent, step);
        if (status === 'running' || isHeldUp(status)) return status;
      }
      if (!step || status !== 'done') {
        endScript(world, agent);
        return status;
      }
      script.step[index]++;
      relax(world, agent);
      return 'running';
    },
  };
}
