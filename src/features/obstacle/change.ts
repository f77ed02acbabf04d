import {
  emitAdded,
  entitiesWith,
  idOrNull,
  isCoverNow,
  leaveBlockedGround,
  makeNoiseAt,
  NOBODY,
  RouteState,
  replanRoute,
  Sound,
  Spot,
  Vec3,
  type World,
} from '../../api/engine.ts';
import { barrierOf, isBreakable, isThere, type ObstacleEvent, obstacleAt, shapeOf } from './declarations.ts';
import { isExposed, nearestOn } from './shape.ts';

const place = new Spot();
const nearest = new Vec3();

export function rethinkRoute(world: World, agent: number): void {
  const { route, climbing } = world.components;
  if (route.state[agent] !== RouteState.following) return;
  // With no hurdles left, a climber plans again as it lands.
  if (climbing.has[agent]) route.hurdles[agent] = 0;
  else if (!replanRoute(world, agent)) route.state[agent] = RouteState.blocked;
}

function unsettleAgents(world: World): void {
  const { present, climbing, cover } = world.components;
  const agents = entitiesWith(present);
  for (let i = 0; i < agents.length; i++) {
    const agent = agents[i];
    if (!climbing.has[agent] && leaveBlockedGround(world, agent)) rethinkRoute(world, agent);
    const point = cover.point[agent];
    if (point >= 0 && !isCoverNow(world.level, world.doorways.open, point)) cover.flanked[agent] = 1;
  }
}

/** One that comes back is whole again. Whoever stands where it appears is pushed clear. */
export function setPresent(world: World, obstacle: number, how: ObstacleEvent['how'], by: number): void {
  const { obstacle: obstacles } = world.components;
  const { id, health = 0 } = shapeOf(world, obstacle);
  const present = how === 'appeared';
  world.doorways.open[barrierOf(world, obstacle)] = present ? 0 : 1;
  obstacles.health[obstacle] = present || how === 'went' ? health : 0;
  obstacles.changedAt[obstacle] = world.run.tick[0];
  unsettleAgents(world);
  if (world.listening) emitAdded(world, 'obstacle', { agent: idOrNull(world, by), id, present, how });
}

/** It stands until the blows of this tick have all landed, as an agent does. */
export function wear(world: World, obstacle: number, amount: number, by: number): void {
  const { obstacle: obstacles } = world.components;
  if (!isThere(world, obstacle) || !isBreakable(world, obstacle)) return;
  obstacles.health[obstacle] = Math.max(0, obstacles.health[obstacle] - amount);
  obstacles.hitBy[obstacle] = by;
}

export function takeShot(world: World, index: number, shooter: number): void {
  wear(world, obstacleAt(world, index), world.components.weapon.damage[shooter], shooter);
}

export function takeBlast(world: World, centre: Vec3, radius: number, damage: number, maker: number): void {
  for (const obstacle of entitiesWith(world.components.obstacle)) {
    const share = 1 - nearestOn(shapeOf(world, obstacle), centre, nearest) / radius;
    if (share > 0 && isExposed(world, obstacle, centre, nearest)) wear(world, obstacle, damage * share, maker);
  }
}

export function breakIfSpent(world: World, obstacle: number): void {
  const { obstacle: obstacles, position } = world.components;
  if (obstacles.health[obstacle] > 0 || !isThere(world, obstacle) || !isBreakable(world, obstacle)) return;
  const by = obstacles.hitBy[obstacle];
  setPresent(world, obstacle, 'broke', by);
  const radius = Math.round(world.tuning.obstacle.noise);
  const maker = by !== NOBODY && world.components.present.has[by] ? by : NOBODY;
  if (radius > 0) makeNoiseAt(world, place.read(position, obstacle), radius, Sound.ordinary, maker);
}
