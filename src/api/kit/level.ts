import { Spot } from '../../components/spot.ts';
import type { World } from '../../components/world.ts';
import { unknownName } from '../../core/errors.ts';
import { findRoom, type Room } from '../../core/rooms.ts';
import type { Thing } from '../../core/things.ts';
import { EYE_HEIGHT } from '../../core/units.ts';
import { type Point, Vec3 } from '../../core/vec3.ts';
import { isClear } from '../../level/sight.ts';
import { releaseCover } from '../../mechanics/claims.ts';
import { scoreCover } from '../../mechanics/cover.ts';
import { COVER_PURPOSES, type CoverPurpose, wishFor } from '../../mechanics/cover-wishes.ts';
import { isArmouredGlassBetween } from '../../mechanics/glass.ts';
import { pointOf, readEye } from '../../mechanics/places.ts';
import { findWay } from '../../mechanics/routes.ts';
import { thingOf } from '../../mechanics/sites.ts';
import { checkedAgent, checkWorld, spotAt } from './checks.ts';

export interface CoverPoint {
  /** For a decision's `cover`, and for `claimCover`. */
  point: number;
  pos: Point;
  /** It can be fired over. */
  low: boolean;
  score: number;
}

export interface Way {
  length: number;
  points: Point[];
  /** The ids of the doors on it. */
  doors: string[];
}

/** Whether no wall, floor, prop or shut door lies between two points. One on the floor touches it: raise it first. */
export function isLineClear(world: World, from: Point, to: Point): boolean {
  checkWorld(world);
  return isClear(world.level, world.doorways.open, spotAt(from), spotAt(to));
}

/** The nearest walkable ground within 2 m, or null. */
export function groundAt(world: World, point: Point): Point | null {
  checkWorld(world);
  const spot = spotAt(point);
  return spot.settle(world, 2) ? spot.toPoint() : null;
}

export function readRooms(world: World): readonly Room[] {
  checkWorld(world);
  return world.scene.rooms;
}

/** Whether no glass that shots cannot break lies between the agent's eye and the head of someone standing at a point. */
export function canShootAt(world: World, agent: number, feet: Point): boolean {
  checkWorld(world);
  if (world.level.obstacles.length === 0) return true;
  const head = spotAt(feet);
  head.y += EYE_HEIGHT;
  return !isArmouredGlassBetween(world, readEye(world, checkedAgent(world, agent), new Vec3()), head);
}

/** The smallest room that holds the point, or null. */
export function roomAt(world: World, point: Point): Room | null {
  checkWorld(world);
  return findRoom(world.scene.rooms, spotAt(point).toPoint());
}

export function readDoors(world: World): { id: string; entity: number; pos: Point; open: boolean; barred: boolean }[] {
  checkWorld(world);
  const { open, barred, entity } = world.doorways;
  return world.scene.level.doors.map(({ id, at }, i) => ({
    id,
    entity: entity[i],
    pos: at,
    open: open[i] === 1,
    barred: barred[i] === 1,
  }));
}

/** What the scene says of a thing: its `id`, `at` and the fields of its kind. */
export function readThing<Kind = Thing>(world: World, entity: number): Kind {
  checkWorld(world);
  if (!world.things[entity]) throw new RangeError(`${entity} is not the entity of a thing`);
  return thingOf<Kind>(world, entity);
}

/** The way that the agent would walk to a point, or null. */
export function findRoute(world: World, agent: number, to: Point): Way | null {
  checkWorld(world);
  const goal = spotAt(to);
  const from = new Spot().read(world.components.position, checkedAgent(world, agent));
  const way = goal.settle(world, 2) ? findWay(world, agent, from, goal, null) : null;
  if (!way) return null;
  const { corners, count: length } = way;
  return {
    length: way.length,
    points: Array.from({ length }, (_, i): Point => [corners[i * 3], corners[i * 3 + 1], corners[i * 3 + 2]]),
    doors: Array.from({ length: way.doorCount }, (_, i) => world.scene.level.doors[way.doors[i]].id),
  };
}

function purposeOf(name: string): number {
  const purpose = COVER_PURPOSES.indexOf(name as CoverPurpose);
  if (purpose < 0) throw new Error(unknownName('purpose of cover', name, COVER_PURPOSES));
  return purpose;
}

function coverAt(world: World, point: number, score: number): CoverPoint {
  return { point, pos: pointOf(world.level.cover, point), low: world.level.cover.low[point] === 1, score };
}

/** The free cover near the agent against an enemy at `threat`, best first, as the task `findCover` would weigh it. */
export function findCover(world: World, agent: number, threat: Point, purpose: CoverPurpose = 'fight'): CoverPoint[] {
  checkWorld(world);
  return scoreCover(world, checkedAgent(world, agent), wishFor(world, purposeOf(purpose)), spotAt(threat))
    .map(({ point, factors }) =>
      coverAt(
        world,
        point,
        factors.reduce((sum, value) => sum + value),
      ),
    )
    .sort((a, b) => b.score - a.score);
}

/** Makes a point from `findCover` the one that tasks such as `pushTo(cover)` go to. */
export function claimCover(world: World, agent: number, point: number): void {
  checkWorld(world);
  const { cover } = world.components;
  if (world.level.cover.low[point] === undefined) throw new RangeError(`${point} is not a cover point`);
  if (point !== cover.point[checkedAgent(world, agent)]) releaseCover(world, agent);
  cover.point[agent] = point;
}
