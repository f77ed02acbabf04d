import { NOBODY } from '../components/codes.ts';
import { Spot } from '../components/spot.ts';
import { InputError } from '../core/errors.ts';
import { LINK_KINDS } from '../core/geometry.ts';
import type { Point } from '../core/vec3.ts';
import type { LinkCosts } from '../level/links.ts';
import { Path, findPath as search } from '../level/path.ts';
import { agentOf } from '../mechanics/lookup.ts';
import { findWay, readCorner } from '../mechanics/routes.ts';
import { searchGround } from './ground.ts';
import type { World } from './world.ts';

export interface FoundPath {
  /** False if there is no way. Then the lists are empty. */
  complete: boolean;
  /** On the ground: the start, each corner, both ends of each link, and the goal. */
  points: Point[];
  /** Metres. */
  length: number;
  /** The ids of the doors and of the links on the way, in order. */
  doors: string[];
  links: string[];
}

const BY_LENGTH = Object.fromEntries(LINK_KINDS.map((kind) => [kind, { fixed: 0, perMetre: 1 }])) as LinkCosts;

const path = new Path();

function groundNear(world: World, name: string, point: Point): Spot | null {
  if (!Array.isArray(point) || point.length !== 3 || !point.every(Number.isFinite))
    throw new InputError(`findPath: "${name}" must be three numbers, [x, y, z]`);
  return searchGround(world, point, 2);
}

function findShortest(world: World, from: Spot, to: Spot): Path | null {
  path.between(from, to);
  path.doorOpen = world.doorways.open;
  path.barred = world.doorways.barred;
  path.linkCosts = BY_LENGTH;
  return search(world.level, path) === 'complete' ? path : null;
}

/**
 * The shortest way through the level as it now stands: round obstacles and locked doors, through other doors and over
 * links. With `agent`, the way that it would take instead, by what it knows and can unlock, climb or break.
 */
export function findPath(world: World, from: Point, to: Point, { agent }: { agent?: string } = {}): FoundPath {
  const walker = agent === undefined ? NOBODY : agentOf(world, agent);
  const [start, goal] = [groundNear(world, 'from', from), groundNear(world, 'to', to)];
  const way =
    start && goal && (walker === NOBODY ? findShortest(world, start, goal) : findWay(world, walker, start, goal, null));
  if (!way) return { complete: false, points: [], length: 0, doors: [], links: [] };
  const corners = Array.from({ length: way.count }, (_, i) => readCorner(way, i, new Spot()).toPoint());
  return {
    complete: true,
    points: [start.toPoint(), ...corners],
    length: way.length,
    doors: Array.from(way.doors.subarray(0, way.doorCount), (door) => world.scene.level.doors[door].id),
    links: Array.from(way.links.subarray(0, way.linkCount), (link) => world.level.links[link].id),
  };
}
