import { Look, NOBODY, Pace, Trigger } from '../../components/codes.ts';
import { Spot } from '../../components/spot.ts';
import type { World } from '../../components/world.ts';
import { CROUCHED_EYE_HEIGHT, toTicks } from '../../core/units.ts';
import { findEntry } from '../../mechanics/approaches.ts';
import { seesTarget } from '../../mechanics/beliefs.ts';
import { releaseCover } from '../../mechanics/claims.ts';
import { chooseCover, readCoverSpot } from '../../mechanics/cover.ts';
import { COVER_PURPOSES, type CoverPurpose, wishFor } from '../../mechanics/cover-wishes.ts';
import { isInSight } from '../../mechanics/places.ts';
import { setPace, stepTo } from '../../mechanics/routes.ts';
import { routeStatus } from './move.ts';
import { isTimeUp, keepDown, kneelIfClear, lookAt, startTimer, type TaskSteps } from './task.ts';

/** How long it looks before it judges whether the enemy could be seen from here at all. */
const FIRST_LOOK = toTicks(0.3);

const spot = new Spot();

export const WATCHABLE = ['enemy', 'entry'] as const;

/**
 * Sets the place that cover is judged against: the target, or the corner round which it would come. With no
 * target, that corner is on the way to a clue, or else on the way by which the agent itself came.
 */
export function expect(what: (typeof WATCHABLE)[number]): TaskSteps {
  return {
    start(world, agent) {
      const known = world.components.combat.target[agent] !== NOBODY;
      if (known) spot.read(world.components.beliefs, world.components.combat.slot[agent]);
      else if (what === 'enemy') return 'noTarget';
      else
        spot.read(
          world.run.tick[0] < world.components.senses.suspiciousUntil[agent]
            ? world.components.senses.clue
            : world.components.post.place,
          agent,
        );
      if (what === 'entry' && !seesTarget(world, agent) && !findEntry(world, agent, spot)) return 'noPath';
      spot.write(world.components.cover.watch, agent);
      return 'done';
    },
  };
}

export function findCover(purpose: CoverPurpose): TaskSteps {
  const index = COVER_PURPOSES.indexOf(purpose);
  return {
    start(world, agent) {
      const { cover } = world.components;
      const wish = wishFor(world, index);
      // Agility sets how soon an agent is ready to move house again.
      const settled =
        !wish.urgent && cover.tookAt[agent] > 0 && world.run.tick[0] - cover.tookAt[agent] < cover.patience[agent];
      if (settled && cover.point[agent] < 0) return 'tooSoon';
      const point = chooseCover(world, agent, wish);
      if (point < 0) {
        // Cover that still protects is better than none.
        if (cover.flanked[agent] || cover.since[agent] === 0) releaseCover(world, agent);
        return 'noCover';
      }
      if (point !== cover.point[agent]) releaseCover(world, agent);
      cover.point[agent] = point;
      cover.purpose[agent] = index;
      return 'done';
    },
  };
}

function shuffleTo(world: World, agent: number): 'running' {
  world.components.intent.look[agent] = Look.target;
  setPace(world, agent, Pace.walk);
  stepTo(world, agent, spot);
  return 'running';
}

/** Stands up from low cover, or steps round high cover until the target shows. */
export function peek(): TaskSteps {
  return {
    start(world, agent) {
      const point = world.components.cover.point[agent];
      const points = world.level.cover;
      if (point < 0 || points.low[point] || seesTarget(world, agent)) return 'done';
      readCoverSpot(world, point, spot);
      spot.x = points.peekX[point];
      spot.z = points.peekZ[point];
      return shuffleTo(world, agent);
    },
    run(world, agent) {
      // It stops as soon as its eye clears the corner, which leaves half of it hidden.
      const slot = world.components.combat.slot[agent];
      const cleared =
        world.components.combat.target[agent] !== NOBODY &&
        isInSight(world, world.components.position, agent, world.components.beliefs, slot);
      return cleared ? 'done' : routeStatus(world, agent);
    },
  };
}

/** Gets fully behind its cover, if it has any. */
export function hide(): TaskSteps {
  return {
    start(world, agent) {
      const point = world.components.cover.point[agent];
      if (world.components.cover.since[agent] === 0 || world.level.cover.low[point]) return 'done';
      readCoverSpot(world, point, spot);
      return shuffleTo(world, agent);
    },
    run: routeStatus,
  };
}

/** Stays behind cover until its weapon is ready again, if anyone is firing at it. */
export function duck(): TaskSteps {
  const { start: startHiding } = hide();
  return {
    start(world, agent) {
      const now = world.run.tick[0];
      if (
        world.components.cover.since[agent] === 0 ||
        now - world.components.senses.shotAtTick[agent] > world.ticks.cover.duckAfter
      )
        return 'done';
      startHiding?.(world, agent);
      keepDown(world, agent);
      startTimer(
        world,
        agent,
        Math.max(4, (world.components.weapon.readyAt[agent] | 0) - now - world.components.weapon.aimTime[agent]),
      );
      return 'running';
    },
    run: (world, agent) => (isTimeUp(world, agent) ? 'done' : 'running'),
  };
}

/** Keeps its weapon on where its target should be, until that shows. It gives up cover with no view of the place. */
export function acquire(seconds: number): TaskSteps {
  const ticks = toTicks(seconds);
  return {
    start(world, agent) {
      world.components.intent.look[agent] = Look.target;
      world.components.intent.trigger[agent] = Trigger.ready;
      startTimer(world, agent, ticks);
      return 'running';
    },
    run(world, agent) {
      const { combat } = world.components;
      if (combat.target[agent] === NOBODY) return 'noTarget';
      const inRange = combat.distance[agent] < world.components.weapon.range[agent];
      if (inRange && seesTarget(world, agent)) return 'done';
      const waited = ticks - (world.components.scratch.timer[agent] - world.run.tick[0]);
      const hopeless =
        waited === FIRST_LOOK &&
        !(inRange && isInSight(world, world.components.position, agent, world.components.beliefs, combat.slot[agent]));
      if (!hopeless && waited < ticks) return 'running';
      releaseCover(world, agent);
      return 'noShot';
    },
  };
}

/** Keeps its weapon on the place that it expects the enemy. */
export function cover(seconds: number): TaskSteps {
  return {
    start(world, agent) {
      lookAt(world, agent, spot.read(world.components.cover.watch, agent));
      world.components.intent.trigger[agent] = Trigger.ready;
      spot.y += CROUCHED_EYE_HEIGHT;
      kneelIfClear(world, agent, spot);
      startTimer(world, agent, toTicks(seconds));
      return 'running';
    },
    run: (world, agent) => (isTimeUp(world, agent) ? 'done' : 'running'),
  };
}
