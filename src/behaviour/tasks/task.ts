import { Look, NOBODY, RouteState, Trigger } from '../../components/codes.ts';
import type { World } from '../../components/world.ts';
import { CROUCHED_EYE_HEIGHT } from '../../core/units.ts';
import type { Vec3 } from '../../core/vec3.ts';
import type { Task } from '../../hfsm/index.ts';
import { isClear } from '../../level/sight.ts';
import { setDoorClaim } from '../../mechanics/claims.ts';
import { Spot } from '../../mechanics/places.ts';
import { refreshConditions } from '../gather.ts';

export type GameTask = Task<World>;

/** Withdraws everything that a task may have asked of the body. */
export function relax(world: World, agent: number): void {
  const { intent } = world;
  intent.look[agent] = Look.ahead;
  intent.crouch[agent] = 0;
  intent.trigger[agent] = Trigger.hold;
  intent.use[agent] = NOBODY;
  world.route.state[agent] = RouteState.none;
  setDoorClaim(world, agent, NOBODY);
}

function tidyUp(world: World, agent: number): void {
  relax(world, agent);
  // The next schedule is picked in this same think, and must see what the task achieved.
  refreshConditions(world, agent);
}

/** A task that takes no time changes little, and marks the agent stale when it does. */
function tidyUpInstant(world: World, agent: number): void {
  relax(world, agent);
  if (world.senses.stale[agent]) refreshConditions(world, agent);
}

/** Every task is made here, so none can leave an intent or a door claim behind. */
export function task(name: string, { start, run, stop }: Omit<GameTask, 'name'>): GameTask {
  if (!stop) return { name, start, run, stop: run ? tidyUp : tidyUpInstant };
  return {
    name,
    start,
    run,
    stop(world: World, agent: number): void {
      stop(world, agent);
      tidyUp(world, agent);
    },
  };
}

export function lookAt({ intent }: World, agent: number, point: Vec3): void {
  intent.look[agent] = Look.point;
  intent.lookX[agent] = point.x;
  intent.lookZ[agent] = point.z;
}

export function startTimer(world: World, agent: number, ticks: number): void {
  world.duty.timer[agent] = world.run.tick[0] + ticks;
}

export function isTimeUp(world: World, agent: number): boolean {
  return world.run.tick[0] >= world.duty.timer[agent];
}

/** Crouches, if the agent is behind cover that this would hide it behind. */
export function keepDown(world: World, agent: number): void {
  const { cover } = world;
  world.intent.crouch[agent] = cover.since[agent] > 0 && world.level.cover.low[cover.point[agent]] ? 1 : 0;
}

const lowEye = new Spot();

/** Kneels, which is steadier and harder to hit, unless that would hide `mark` or lower a shield. */
export function kneelIfClear(world: World, agent: number, mark: Vec3): void {
  lowEye.read(world.position, agent).y += CROUCHED_EYE_HEIGHT;
  world.intent.crouch[agent] =
    world.shield.points[agent] === 0 && isClear(world.level, world.door.open, lowEye, mark) ? 1 : 0;
}
