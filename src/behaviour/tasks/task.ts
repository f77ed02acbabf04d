import { Look, NOBODY, RouteState, Trigger } from '../../components/codes.ts';
import { Spot } from '../../components/spot.ts';
import type { World } from '../../components/world.ts';
import { CROUCHED_EYE_HEIGHT } from '../../core/units.ts';
import type { Vec3 } from '../../core/vec3.ts';
import type { Task } from '../../hfsm/index.ts';
import { isClear } from '../../level/sight.ts';
import { takeTurn } from '../../mechanics/claims.ts';
import { findInLine } from '../../mechanics/line-of-fire.ts';
import { refreshConditions } from '../conditions/refresh.ts';

export type GameTask = Task<World>;
/** A task before it has its name. */
export type TaskSteps = Omit<GameTask, 'name'>;

/** Withdraws everything that a task may have asked of the body. */
export function relax(world: World, agent: number): void {
  const { intent } = world.components;
  intent.look[agent] = Look.ahead;
  intent.crouch[agent] = intent.keepsClose[agent] = 0;
  intent.trigger[agent] = Trigger.hold;
  intent.use[agent] = NOBODY;
  world.components.route.state[agent] = RouteState.none;
  takeTurn(world, agent, NOBODY);
}

function tidyUp(world: World, agent: number): void {
  relax(world, agent);
  // The next schedule is picked in this same think, and must see what the task achieved.
  refreshConditions(world, agent);
}

/** A task that takes no time changes little, and gives the agent news when it does. */
function tidyUpInstant(world: World, agent: number): void {
  relax(world, agent);
  if (world.components.attention.hasNews[agent]) refreshConditions(world, agent);
}

/** Every task is made here, so none can leave an intent or a door claim behind. */
export function task(name: string, { start, run, stop }: TaskSteps): GameTask {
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

export function lookAt(world: World, agent: number, point: Vec3): void {
  const { intent } = world.components;
  intent.look[agent] = Look.point;
  intent.lookX[agent] = point.x;
  intent.lookZ[agent] = point.z;
}

export function startTimer(world: World, agent: number, ticks: number): void {
  world.components.scratch.timer[agent] = world.run.tick[0] + ticks;
}

export function isTimeUp(world: World, agent: number): boolean {
  return world.run.tick[0] >= world.components.scratch.timer[agent];
}

/** Crouches, if the agent is behind cover that this would hide it behind. */
export function keepDown(world: World, agent: number): void {
  const { cover } = world.components;
  world.components.intent.crouch[agent] = cover.since[agent] > 0 && world.level.cover.low[cover.point[agent]] ? 1 : 0;
}

const lowEye = new Spot();

/** Kneels, which is steadier and harder to hit, unless that would hide `mark` or it must stay upright. */
export function kneelIfClear(world: World, agent: number, mark: Vec3): void {
  lowEye.read(world.components.position, agent).y += CROUCHED_EYE_HEIGHT;
  const { staysUpright } = world.game.hooks;
  let upright = false;
  for (let i = 0; i < staysUpright.length; i++) upright ||= staysUpright[i](world, agent);
  const clear = !upright && isClear(world.level, world.doorways.open, lowEye, mark);
  world.components.intent.crouch[agent] = clear && findInLine(world, agent, lowEye, mark) === NOBODY ? 1 : 0;
}
