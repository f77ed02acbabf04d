import { Box3, Vector3 } from 'three';
import type { Box, Look } from '../../../core/geometry.ts';
import { mix } from '../../../core/random.ts';
import { AGENT_HEIGHT, STEP_HEIGHT } from '../../../core/units.ts';
import { PROPS } from './props.ts';
import { FLOORS } from './structure.ts';

/** A box of the level, with what the view works out about it. */
export interface Piece {
  bounds: Box3;
  look: Look;
  kind: 'floor' | 'wall' | 'prop';
  /** The axis on which it is thinner. */
  across: 'x' | 'z';
  variant: number;
  /** For a wall with a room on one side only: the side, along `across`, on which there is none. Otherwise 0. */
  outside: number;
}

/** Floors nearer in height than this, in metres, are one storey. */
const STOREY_GAP = 2;
/** Square metres. */
const LEAST_STOREY_AREA = 8;

export function toPiece({ min, max, look: given }: Box): Piece {
  const bounds = new Box3(new Vector3(...min), new Vector3(...max));
  const size = bounds.getSize(new Vector3());
  const flat = size.y <= STEP_HEIGHT * 1.5 || (Math.min(size.x, size.z) > 3 * size.y && size.x * size.z > 16);
  const look = given ?? (flat ? 'floor' : size.y >= AGENT_HEIGHT || min[1] >= STOREY_GAP ? 'wall' : 'parapet');
  const floor = look === 'steel' ? size.y < Math.min(size.x, size.z) && flat : look in FLOORS;
  return {
    bounds,
    look,
    kind: floor ? 'floor' : look in PROPS ? 'prop' : 'wall',
    across: size.x < size.z ? 'x' : 'z',
    variant: mix(Math.round(min[0] * 10), Math.round(min[2] * 10)) >>> 8,
    outside: 0,
  };
}

/** Finding the outer walls takes time that grows with the square of their number. */
const MOST_WALLS = 2000;

/** Whether there is a wall in all four directions, on the storey whose floor is at the point. */
function isIndoors({ x, y, z }: Vector3, walls: readonly Piece[]): boolean {
  const sides = new Set<string>();
  for (const {
    bounds: { min, max },
  } of walls) {
    if (min.y > y + 3 || max.y < y + 0.5) continue;
    if (z >= min.z && z <= max.z) sides.add(min.x > x ? 'east' : 'west');
    if (x >= min.x && x <= max.x) sides.add(min.z > z ? 'south' : 'north');
  }
  return sides.size === 4;
}

export function markOuterWalls(pieces: readonly Piece[], storeys: readonly number[]): void {
  const walls = pieces.filter(({ kind }) => kind === 'wall');
  for (const wall of walls.length > MOST_WALLS ? [] : walls) {
    const { bounds, across } = wall;
    const [before, after] = [bounds.min[across] - 0.8, bounds.max[across] + 0.8].map((line) => {
      const point = bounds.getCenter(new Vector3()).setY(storeys[storeyAt(storeys, bounds.min.y)]);
      point[across] = line;
      return isIndoors(point, walls);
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
