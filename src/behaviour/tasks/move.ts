import { Look, NOBODY, Pace, RouteState, Trigger } from '../../components/codes.ts';
import type { Place } from '../../components/contracts.ts';
import { Spot } from '../../components/spot.ts';
import type { World } from '../../components/world.ts';
import { toTicks } from '../../core/units.ts';
import { Vec3 } from '../../core/vec3.ts';
import type { TaskStatus } from '../../hfsm/index.ts';
import { readBelievedEye, seesTarget } from '../../mechanics/beliefs.ts';
import { releaseCover } from '../../mechanics/claims.ts';
import { isWithin } from '../../mechanics/places.ts';
import { isHinderedOnRoute, planRoute, setPace } from '../../mechanics/routes.ts';
import { keepPlaceInFile } from '../../mechanics/stations.ts';
import { PLACES } from '../places.ts';
import { isTimeUp, startTimer, type TaskSteps } from './task.ts';

/** How often a moving goal is looked at, and how far it must have gone to need a new route. */
const LOOK_AGAIN_AFTER = toTicks(0.5);
const MOVED = 1.5;
const MOVED_SHARE = 0.2;
const REVIEW_PACE_AFTER = toTicks(0.25);

const goal = new Spot();
const eye = new Vec3();

/** Whether a walk has stopped at something that another schedule clears, after which it goes on. */
export const isHeldUp = (status: TaskStatus): boolean => status === 'doorShut' || status === 'obstructed';

export function routeStatus(world: World, agent: number): TaskStatus {
  switch (world.components.route.state[agent]) {
    case RouteState.following:
      return 'running';
    case RouteState.arrived:
      return 'done';
    case RouteState.doorShut:
      return 'doorShut';
    case RouteState.obstructed:
      return 'obstructed';
    default:
      return 'blocked';
  }
}

/** Faces and fires at its target while that is in view and in range. */
export function fireAtWill(world: World, agent: number): void {
  const firing =
    seesTarget(world, agent) && world.components.combat.distance[agent] < world.components.weapon.range[agent];
  world.components.intent.look[agent] = firing ? Look.target : Look.ahead;
  world.components.intent.trigger[agent] = firing ? Trigger.atWill : Trigger.hold;
}

/** A squadmate has fallen since the agent planned its route, which may now lead through a kill zone. */
function hasLostSomeoneSince({ components: { losses, role, route, tactical } }: World, agent: number): boolean {
  return tactical.has[role.squad[agent]] === 1 && losses.latest[role.squad[agent]] >= route.plannedAt[agent];
}

export interface Gait {
  pace: number;
  firing?: boolean;
  /** Keeps out of its target's sight where it can. */
  wary?: boolean;
}

export function arriveInCover(world: World, agent: number): void {
  const { cover } = world.components;
  // It may have lost its point on the way, to an obstacle or a host's pose.
  if (cover.since[agent] > 0 || cover.point[agent] < 0) return;
  cover.since[agent] = cover.tookAt[agent] = world.run.tick[0];
  // Its first cover is no change.
  const changed = cover.last[agent] >= 0 && cover.last[agent] !== cover.point[agent];
  if (changed && world.components.combat.target[agent] !== NOBODY) world.components.tally.coverChanges[agent]++;
  cover.last[agent] = cover.point[agent];
}

export function moveTo(place: Place, { pace, firing = false, wary = false }: Gait): TaskSteps {
  const { read, within, moves = false, isExact } = place;
  const toCover = place === PLACES.cover;
  const plan = (world: World, agent: number): TaskStatus => {
    const known = wary && world.components.combat.target[agent] !== NOBODY;
    const hiding =
      known &&
      world.run.tick[0] - world.components.beliefs.tick[world.components.combat.slot[agent]] <
        world.ticks.memory.contact;
    const avoid = hiding ? readBelievedEye(world, world.components.combat.slot[agent], eye) : null;
    return planRoute(world, agent, goal, avoid) ? 'running' : 'noPath';
  };
  return {
    start(world, agent) {
      if (!read(world, agent, goal)) return 'noPlace';
      if (!toCover) releaseCover(world, agent);
      setPace(world, agent, pace);
      startTimer(world, agent, LOOK_AGAIN_AFTER);
      return plan(world, agent);
    },
    run(world, agent) {
      const { route } = world.components;
      if (moves && isTimeUp(world, agent)) {
        startTimer(world, agent, LOOK_AGAIN_AFTER);
        if (!read(world, agent, goal)) return 'noPlace';
        const moved = Math.abs(goal.x - route.goal.x[agent]) + Math.abs(goal.z - route.goal.z[agent]);
        if (moved > MOVED + route.remaining[agent] * MOVED_SHARE && plan(world, agent) === 'noPath') return 'noPath';
      }
      if (hasLostSomeoneSince(world, agent) && read(world, agent, goal) && plan(world, agent) === 'noPath')
        return 'noPath';
      if (firing) fireAtWill(world, agent);
      const nearEnough =
        route.remaining[agent] < within && !isHinderedOnRoute(world, agent) && !isExact?.(world, agent);
      const status = nearEnough ? 'done' : routeStatus(world, agent);
      if (toCover && status === 'done') arriveInCover(world, agent);
      return status;
    },
  };
}

function startStage(world: World, agent: number): TaskStatus {
  world.components.scratch.timer[agent] = 0;
  return planRoute(world, agent, goal.read(world.components.squad.stage, world.components.role.squad[agent]), null)
    ? 'running'
    : 'noPath';
}

/** Goes to the squad's objective stage by stage, faster or slower so as to hold its station in the file. */
export function march(): TaskSteps {
  return {
    start(world, agent) {
      releaseCover(world, agent);
      return startStage(world, agent);
    },
    run(world, agent) {
      const squad = world.components.role.squad[agent];
      if (isTimeUp(world, agent)) {
        const moved = !isWithin(world.components.route.goal, agent, world.components.squad.stage, squad, 0);
        if ((moved || hasLostSomeoneSince(world, agent)) && startStage(world, agent) === 'noPath') return 'noPath';
        startTimer(world, agent, REVIEW_PACE_AFTER);
        setPace(
          world,
          agent,
          world.components.squad.sneaking[squad] && world.components.squad.enemy[squad] !== NOBODY
            ? Pace.walk
            : Pace.jog,
        );
        keepPlaceInFile(world, agent);
      }
      return routeStatus(world, agent);
    },
  };
}
