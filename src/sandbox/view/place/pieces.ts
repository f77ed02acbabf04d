import { Box3, Matrix4, Vector3 } from 'three';
import type { Box, Look } from '../../../core/geometry.ts';
import { mix } from '../../../core/random.ts';
import { boundsOfBox } from '../../../core/turning.ts';
import { AGENT_HEIGHT, STEP_HEIGHT } from '../../../core/units.ts';
import { yawAlong } from '../draw/model.ts';
import { PROPS } from './props.ts';
import { FLOORS } from './structure.ts';

/** A box of the level, with what the view works out about it. */
export interface Piece {
  /** The box in its own frame, which is the level's turned by `yaw` about the origin. */
  bounds: Box3;
  yaw: number;
  /** From the level's frame to its own. */
  intoFrame: Matrix4;
  /** In the level's frame, the least box that holds it. */
  extent: Box3;
  look: Look;
  kind: 'floor' | 'wall' | 'prop';
  /** The axis on which it is thinner. */
  across: 'x' | 'z';
  variant: number;
  /** For a wall with a room on one side only: the side, along `across`, on which there is none. Otherwise 0. */
  outside: number;
  /** Metres by which a floor is drawn higher than it is. */
  lift: number;
}

/** Floors nearer in height than this, in metres, are one storey. */
const STOREY_GAP = 2;
/** Square metres. */
const LEAST_STOREY_AREA = 8;

function toBox3({ min, max }: Box): Box3 {
  return new Box3(new Vector3(...min), new Vector3(...max));
}

export function toPiece(box: Box): Piece {
  const { min, look: given } = box;
  const yaw = yawAlong(box.along);
  const intoFrame = new Matrix4().makeRotationY(-yaw);
  const bounds = toBox3(box);
  const middle = bounds.getCenter(new Vector3());
  bounds.translate(middle.clone().applyMatrix4(intoFrame).sub(middle));
  const size = bounds.getSize(new Vector3());
  const flat = size.y <= STEP_HEIGHT * 1.5 || (Math.min(size.x, size.z) > 3 * size.y && size.x * size.z > 16);
  const look = given ?? (flat ? 'floor' : size.y >= AGENT_HEIGHT || min[1] >= STOREY_GAP ? 'wall' : 'parapet');
  const floor = look === 'steel' ? size.y < Math.min(size.x, size.z) && flat : look in FLOORS;
  return {
    bounds,
    yaw,
    intoFrame,
    extent: toBox3(boundsOfBox(box)),
    look,
    kind: floor ? 'floor' : look in PROPS ? 'prop' : 'wall',
    across: size.x < size.z ? 'x' : 'z',
    variant: mix(Math.round(min[0] * 10), Math.round(min[2] * 10)) >>> 8,
    outside: 0,
    lift: 0,
  };
}

/** Metres: over a street's markings, and under the shadows at the feet of things. */
const FLOOR_LIFT = 0.008;

/** Floors at different angles may overlap at one height, where they would flicker. The later is raised a hair. */
export function liftCrossingFloors(pieces: readonly Piece[]): void {
  const floors = pieces.filter(({ kind }) => kind === 'floor');
  if (floors.every(({ yaw }) => yaw === 0)) return;
  floors.forEach((floor, i) => {
    const { extent, yaw } = floor;
    for (const under of floors.slice(0, i)) {
      const crosses = Math.abs(Math.sin(2 * (yaw - under.yaw))) > 0.01 && extent.intersectsBox(under.extent);
      if (!crosses || extent.max.y !== under.extent.max.y) continue;
      floor.lift = Math.max(floor.lift, Math.min(under.lift + FLOOR_LIFT, 3 * FLOOR_LIFT));
    }
  });
}

/** Finding the outer walls takes time that grows with the square of their number. */
const MOST_WALLS = 2000;

/** Whether there is a wall in all four directions of a frame, on the storey whose floor is at the point in that frame. */
function isIndoors({ x, y, z }: Vector3, walls: readonly Box3[]): boolean {
  const sides = new Set<string>();
  for (const { min, max } of walls) {
    if (min.y > y + 3 || max.y < y + 0.5) continue;
    if (z >= min.z && z <= max.z) sides.add(min.x > x ? 'east' : 'west');
    if (x >= min.x && x <= max.x) sides.add(min.z > z ? 'south' : 'north');
  }
  return sides.size === 4;
}

export function markOuterWalls(pieces: readonly Piece[], storeys: readonly number[]): void {
  const walls = pieces.filter(({ kind }) => kind === 'wall');
  const wallsByYaw = new Map<number, Box3[]>();
  const turn = new Matrix4();
  for (const wall of walls.length > MOST_WALLS ? [] : walls) {
    const { bounds, across, yaw } = wall;
    const inFrame =
      wallsByYaw.get(yaw) ??
      walls.map((other) => other.bounds.clone().applyMatrix4(turn.makeRotationY(other.yaw - yaw)));
    wallsByYaw.set(yaw, inFrame);
    const [before, after] = [bounds.min[across] - 0.8, bounds.max[across] + 0.8].map((line) => {
      const point = bounds.getCenter(new Vector3()).setY(storeys[storeyAt(storeys, bounds.min.y)]);
      point[across] = line;
      return isIndoors(point, inFrame);
    });
    wall.outside = Number(before) - Number(after);
  }
}

/** The height of each storey, lowest first, from the level surfaces that there are. Never empty. */
export function findStoreys(surfaces: Iterable<{ y: number; area: number }>): number[] {
  const bands = new Map<number, { y: number; area: number }>();
  for (const { y, area } of surfaces) {
    const band = bands.get(Math.round(y * 4)) ?? { y, area: 0 };
    band.area += area;
    bands.set(Math.round(y * 4), band);
  }
  const storeys: number[] = [];
  for (const { y, area } of [...bands.values()].sort((a, b) => b.area - a.area)) {
    const apart = storeys.every((other) => Math.abs(other - y) >= STOREY_GAP);
    if (apart && (area >= LEAST_STOREY_AREA || storeys.length === 0)) storeys.push(y);
  }
  return storeys.length > 0 ? storeys.sort((a, b) => a - b) : [0];
}

/** A floor belongs to the storey above from a metre below it, as do the top steps of a stair. */
export function storeyAt(storeys: readonly number[], y: number): number {
  return Math.max(
    storeys.findLastIndex((floor) => y >= floor - 1),
    0,
  );
}
