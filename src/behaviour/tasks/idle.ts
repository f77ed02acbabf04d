import { Look, Purpose } from '../../components/codes.ts';
import type { Place } from '../../components/contracts.ts';
import { giveNews } from '../../components/signals.ts';
import { Spot } from '../../components/spot.ts';
import type { World } from '../../components/world.ts';
import { ACTIVITIES, type Activity } from '../../core/definitions.ts';
import { toTicks } from '../../core/units.ts';
import { playActivity } from '../../hfsm/index.ts';
import { roll } from '../../mechanics/dice.ts';
import { shoutOut } from '../../mechanics/noise.ts';
import { fulfilOrder } from '../../mechanics/orders.ts';
import { callOut } from '../../mechanics/report.ts';
import { isTimeUp, keepDown, lookAt, startTimer, type TaskSteps } from './task.ts';

/** The cosine of the angle within which an agent counts as facing something. */
const FACING = 0.9;
export const GESTURE_LASTS = toTicks(1.2);

const point = new Spot();

export const untilTimeUp = (world: World, agent: number): 'done' | 'running' =>
  isTimeUp(world, agent) ? 'done' : 'running';

/** Whether the agent has turned to the point that it means to look at. */
export function isFacingLook(world: World, agent: number): boolean {
  const { intent, position, body } = world.components;
  const dx = intent.lookX[agent] - position.x[agent];
  const dz = intent.lookZ[agent] - position.z[agent];
  const squared = dx * dx + dz * dz;
  return squared < 0.01 || dx * body.faceX[agent] + dz * body.faceZ[agent] > FACING * Math.sqrt(squared);
}

export function face({ read }: Pick<Place, 'read'>): TaskSteps {
  return {
    start(world, agent) {
      if (!read(world, agent, point)) return 'noPlace';
      lookAt(world, agent, point);
      return 'running';
    },
    run: (world, agent) => (isFacingLook(world, agent) ? 'done' : 'running'),
  };
}

/** Waits for about this long: each wait is up to a quarter longer or shorter, so that a squad does not move as one. */
export function wait(seconds: number): TaskSteps {
  const ticks = toTicks(seconds);
  return {
    start(world, agent) {
      startTimer(world, agent, ticks - (ticks >> 2) + roll(world, agent, Purpose.wait, (ticks >> 1) + 1));
      keepDown(world, agent);
      return 'running';
    },
    run: untilTimeUp,
  };
}

export function crouch(seconds: number): TaskSteps {
  return {
    start(world, agent) {
      startTimer(world, agent, toTicks(seconds));
      world.components.intent.crouch[agent] = 1;
      return 'running';
    },
    run: untilTimeUp,
  };
}

/** Turns a random way, up to `sideways` to each side of a heading (1 is 45 degrees), and looks for a while. */
function glance(seconds: number, sideways: number, fromPost: boolean): TaskSteps {
  const { start: startWaiting } = wait(seconds);
  return {
    start(world, agent) {
      const { intent, position, body, post } = world.components;
      const x = fromPost ? post.faceX[agent] : body.faceX[agent];
      const z = fromPost ? post.faceZ[agent] : body.faceZ[agent];
      const side = (roll(world, agent, Purpose.wait, 201) / 100 - 1) * sideways;
      const ahead = fromPost ? 1 : -0.3;
      intent.look[agent] = Look.point;
      intent.lookX[agent] = position.x[agent] + (x * ahead + z * side) * 10;
      intent.lookZ[agent] = position.z[agent] + (z * ahead - x * side) * 10;
      return startWaiting?.(world, agent) ?? 'running';
    },
    run: untilTimeUp,
  };
}

export const lookAround = (seconds: number): TaskSteps => glance(seconds, 1, false);
export const keepWatch = (seconds: number): TaskSteps => glance(seconds, 0.8, true);

export function play(activity: Activity): TaskSteps {
  return {
    start(world, agent) {
      playActivity(world.minds, agent, ACTIVITIES.indexOf(activity), GESTURE_LASTS);
      startTimer(world, agent, GESTURE_LASTS);
      return 'running';
    },
    run: untilTimeUp,
  };
}

/** A task that is done as soon as it has had its effect. */
export function instantly(effect: (world: World, agent: number) => void): TaskSteps {
  return {
    start(world, agent) {
      effect(world, agent);
      return 'done';
    },
  };
}

export const say = (text: string): TaskSteps => instantly((world, agent) => callOut(world, agent, text));

export const shout = (text: string): TaskSteps => instantly((world, agent) => shoutOut(world, agent, text));

export const nextPatrolStop = (): TaskSteps =>
  instantly((world, agent) => {
    world.components.post.patrolStop[agent]++;
  });

export const dropSuspicion = (): TaskSteps =>
  instantly((world, agent) => {
    world.components.senses.suspiciousUntil[agent] = 0;
    giveNews(world, agent);
  });

export const finishOrder = (): TaskSteps => instantly(fulfilOrder);
