import {
  announce,
  blast,
  goalOfAgent,
  Look,
  makeNoise,
  RouteState,
  Sound,
  type Spot,
  setMembership,
  specOf,
  TICK_SECONDS,
  TICKS_PER_SECOND,
  type Use,
  Vec3,
  type World,
} from '../../api/engine.ts';
import { setPresent, wear } from './change.ts';
import { isBreakable, isThere, shapeOf } from './declarations.ts';
import { learn } from './knowledge.ts';
import { isExposed, nearestToAgent } from './shape.ts';

/** Metres from the waist at which work on an obstacle starts. */
const ARMS_LENGTH = 1;

const waist = new Vec3();
const nearest = new Vec3();

export function chargesLeft(world: World, team: number): number {
  return world.scene.teams[team].charges - world.resources.charges.spent[team];
}

/** For one that is believed to be there and is not, as if it were whole. */
function healthOf(world: World, obstacle: number): number {
  return isThere(world, obstacle) ? world.components.obstacle.health[obstacle] : (shapeOf(world, obstacle).health ?? 0);
}

const secondsToForce = (world: World, obstacle: number): number =>
  healthOf(world, obstacle) / world.tuning.breach.force;

/** No charge is wasted on what comes down sooner by hand. */
function takesCharge(world: World, agent: number, obstacle: number): boolean {
  const { strength, plantTime } = world.tuning.breach;
  return (
    chargesLeft(world, world.components.role.team[agent]) > 0 &&
    healthOf(world, obstacle) <= strength &&
    !(secondsToForce(world, obstacle) <= plantTime)
  );
}

/** Infinite if the agent cannot break it, or would not: staff and bystanders break nothing by hand. */
export function secondsToBreach(world: World, agent: number, obstacle: number): number {
  if (!isBreakable(world, obstacle)) return Infinity;
  if (takesCharge(world, agent, obstacle)) return world.tuning.breach.plantTime;
  const { keepsPosts, bystands } = goalOfAgent(world, agent);
  const isTame = (keepsPosts && specOf(world, agent).wave < 0) || bystands;
  const seconds = secondsToForce(world, obstacle);
  return seconds <= world.tuning.breach.longest && (!isTame || world.components.role.external[agent])
    ? seconds
    : Infinity;
}

function isNear(world: World, agent: number, obstacle: number, slack: number): boolean {
  return (
    nearestToAgent(world, obstacle, agent, waist, nearest) < ARMS_LENGTH + slack &&
    isExposed(world, obstacle, waist, nearest)
  );
}

/** Stops an agent whose route has brought it to the obstacle that it means to break. */
export function haltAtObstacle(world: World, agent: number): void {
  const { route, breaching } = world.components;
  if (route.state[agent] !== RouteState.following) return;
  const obstacle = breaching.obstacle[agent];
  if (route.hurdles[agent] === 0) setMembership(world, agent, breaching, false);
  else if (isThere(world, obstacle) && isNear(world, agent, obstacle, 0)) route.state[agent] = RouteState.obstructed;
}

function fireCharge(world: World, agent: number, obstacle: number): void {
  const { radius, damage, loudness } = world.tuning.breach;
  world.resources.charges.spent[world.components.role.team[agent]]++;
  nearestToAgent(world, obstacle, agent, waist, nearest);
  const at = [nearest.x, world.components.position.y[agent], nearest.z] as const;
  setPresent(world, obstacle, 'was blown open', agent);
  learn(world, agent, obstacle);
  blast(world, agent, { at, radius, damage, loudness });
}

export const BREACH: Use = {
  isUsable: (world, agent, obstacle) => isThere(world, obstacle) && secondsToBreach(world, agent, obstacle) < Infinity,
  isNear,
  standAt(world: World, agent: number, obstacle: number, out: Spot) {
    nearestToAgent(world, obstacle, agent, waist, out);
    const dx = waist.x - out.x;
    const dz = waist.z - out.z;
    const share = ARMS_LENGTH / 2 / Math.max(ARMS_LENGTH / 2, Math.sqrt(dx * dx + dz * dz));
    out.x += dx * share;
    out.y = shapeOf(world, obstacle).min[1];
    out.z += dz * share;
    return out.settle(world, 2);
  },
  time: (world, agent, obstacle) => secondsToBreach(world, agent, obstacle) + TICK_SECONDS,
  during(world, agent, obstacle) {
    const { intent, work, role } = world.components;
    const plants = takesCharge(world, agent, obstacle);
    if (!role.external[agent]) {
      nearestToAgent(world, obstacle, agent, waist, nearest);
      intent.look[agent] = Look.point;
      intent.lookX[agent] = nearest.x;
      intent.lookZ[agent] = nearest.z;
    }
    if (work.done[agent] === 0) announce(world, agent, plants ? 'Setting a charge. Stand clear' : 'Breaking through');
    if (plants) return;
    wear(world, obstacle, world.tuning.breach.force * TICK_SECONDS, agent);
    const radius = Math.round(world.tuning.obstacle.noise);
    if (work.done[agent] % TICKS_PER_SECOND === 0 && radius > 0) makeNoise(world, agent, radius, Sound.ordinary);
  },
  finish(world, agent, obstacle) {
    if (takesCharge(world, agent, obstacle)) fireCharge(world, agent, obstacle);
  },
  oneAtATime: true,
  doing: () => 'Breaching',
};
