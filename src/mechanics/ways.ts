import type { Spot } from '../components/spot.ts';
import type { World } from '../components/world.ts';
import type { Places } from '../ecs/component.ts';
import { findPath, Path } from '../level/path.ts';
import { clampToPolygon } from '../level/surface.ts';
import { areConnected } from './places.ts';

const trial = new Path();
trial.isTrial = true;

/** With neither links nor obstacles, any ground of an island can be reached from any other. */
export const isPlain = ({ level }: World): boolean => level.links.length === 0 && level.obstacles.length === 0;

/** Answers a request for a path as this agent would: by the links that it can take, and the obstacles that it knows. */
export function findPathFor(world: World, agent: number, path: Path): boolean {
  const { level } = world;
  path.doorOpen = world.doorways.open;
  path.linkCosts = null;
  if (path.fromPolygon < 0 || path.toPolygon < 0) return false;
  // Someone on a link, or in a host's pose, is beside the polygon that it counts as being on.
  clampToPolygon(level, path.fromPolygon, path.from);
  clampToPolygon(level, path.toPolygon, path.to);
  if (isPlain(world)) return findPath(level, path) === 'complete';
  const { readyPath, revisePath } = world.game.hooks;
  for (let i = 0; i < readyPath.length; i++) readyPath[i](world, agent, path);
  let isFound = findPath(level, path) === 'complete';
  for (let i = 0; i < revisePath.length; i++) isFound = revisePath[i](world, agent, path, isFound);
  return isFound;
}

function hasWayToTrial(world: World, agent: number): boolean {
  const { x, y, z, polygon } = world.components.position;
  trial.from.x = x[agent];
  trial.from.y = y[agent];
  trial.from.z = z[agent];
  trial.fromPolygon = polygon[agent];
  return findPathFor(world, agent, trial);
}

/** Whether the agent knows of a way to a spot, with every door open. */
export function canGetToSpot(world: World, agent: number, spot: Spot): boolean {
  if (!areConnected(world, world.components.position.polygon[agent], spot.polygon)) return false;
  if (isPlain(world)) return true;
  trial.to.copy(spot);
  trial.toPolygon = spot.polygon;
  return hasWayToTrial(world, agent);
}

export function canGetTo(world: World, agent: number, { x, y, z, polygon }: Places, index: number): boolean {
  if (!areConnected(world, world.components.position.polygon[agent], polygon[index])) return false;
  if (isPlain(world)) return true;
  trial.to.x = x[index];
  trial.to.y = y[index];
  trial.to.z = z[index];
  trial.toPolygon = polygon[index];
  return hasWayToTrial(world, agent);
}
