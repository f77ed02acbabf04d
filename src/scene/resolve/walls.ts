import type { Path } from '../../core/data-path.ts';
import type { Along, Box, Look } from '../../core/geometry.ts';
import { type Flat, headingOf, intoFrame, lineAlong, outOfFrame, toUnit } from '../../core/turning.ts';
import type { Point } from '../../core/vec3.ts';
import { SceneFault } from '../fault.ts';
import { type LevelFile, SIDES } from '../schema/level.ts';
import { planOf } from './plans.ts';
import { boxAlong, type Rectangle, rectangleBetween, sineBetween, splitAlong, subtract } from './shapes.ts';

/** A straight run of wall. Its holes are rectangles of length and height. */
export interface Wall {
  along: Along;
  /** Its coordinate across that direction. */
  line: number;
  start: number;
  end: number;
  y: number;
  height: number;
  thickness: number;
  look: Look;
  holes: Rectangle[];
}

interface Opening {
  at: Point;
  along?: Along;
  width: number;
  sill: number;
  top: number;
}

/** Metres by which an opening may miss the face of its wall. */
const TOLERANCE = 0.05;

/** The sine, about 3 degrees, by which an opening's direction may miss its wall's. */
const PARALLEL = 0.05;

type Written = Omit<LevelFile['walls'][number], 'from' | 'to'> & { from: Flat; to: Flat };

function wallBetween({ from, to, y, height, thickness, look }: Written, path: Path): Wall {
  if (Math.abs(to[0] - from[0]) + Math.abs(to[1] - from[1]) < 1e-9)
    throw new SceneFault(path, '"from" and "to" are the same place.');
  const along = lineAlong([to[0] - from[0], to[1] - from[1]]);
  const [one, other] = [from, to].map(([x, z]) => splitAlong(along, [x, 0, z]));
  const [start, line, end] = rectangleBetween(one, other);
  return { along, line, start, end, y, height, thickness, look, holes: [] };
}

function wallsOfRoom(room: LevelFile['rooms'][number], path: Path): Wall[] {
  planOf(room, room.along, path);
  const heading = toUnit(headingOf(room.along));
  const [west, north, east, south] = rectangleBetween(intoFrame(heading, room.from), intoFrame(heading, room.to));
  const inFrame: Flat[] = [
    [west, north],
    [east, north],
    [east, south],
    [west, south],
  ];
  const corners = inFrame.map((corner) => outOfFrame(heading, corner));
  return SIDES.flatMap((side, i) =>
    room.open.includes(side) ? [] : wallBetween({ ...room, from: corners[i], to: corners[(i + 1) % 4] }, path),
  );
}

/** Walls on one line have one key. That of a slanting wall is rounded, as its ends were when they were written. */
function lineKey({ along, line }: Wall): string {
  return String(typeof along === 'string' ? [along, line] : [along[1].toFixed(4), line.toFixed(3)]);
}

/** Like walls that overlap on one line become one, so neighbouring rooms share a wall. */
export function collectWalls(level: LevelFile): Wall[] {
  const written = [
    ...level.rooms.flatMap((room, i) => wallsOfRoom(room, ['level', 'rooms', i])),
    ...level.walls.map((wall, i) => wallBetween(wall, ['level', 'walls', i])),
  ];
  const lastOnLine = new Map<string, Wall>();
  return written
    .sort((a, b) => a.start - b.start)
    .filter((wall) => {
      const line = [lineKey(wall), wall.y, wall.height, wall.thickness, wall.look].join();
      const last = lastOnLine.get(line);
      if (last && wall.start <= last.end + (typeof wall.along === 'string' ? 0 : TOLERANCE)) {
        last.end = Math.max(last.end, wall.end);
        return false;
      }
      lastOnLine.set(line, wall);
      return true;
    });
}

function holds(wall: Wall, at: Point): boolean {
  const [along, across] = splitAlong(wall.along, at);
  const isOnLine = Math.abs(across - wall.line) <= wall.thickness / 2 + TOLERANCE;
  const isAtHeight = at[1] >= wall.y - TOLERANCE && at[1] < wall.y + wall.height;
  return isOnLine && isAtHeight && along > wall.start && along < wall.end;
}

function areParallel(one: Along, other: Along): boolean {
  return Math.abs(sineBetween(lineAlong(one), other)) < PARALLEL;
}

/** Cuts an opening in every wall that holds it, and gives the way that they run, if there are any. */
export function cutOpening(walls: Wall[], opening: Opening, path: Path): Along | undefined {
  const { at, along, width, sill, top } = opening;
  const cut = walls.filter((wall) => holds(wall, at) && (!along || areParallel(along, wall.along)));
  for (const wall of cut) {
    if (!areParallel(wall.along, cut[0].along))
      throw new SceneFault(path, 'two walls cross here. Say which with "along".');
    const [middle] = splitAlong(wall.along, at);
    wall.holes.push([middle - width / 2, at[1] + sill, middle + width / 2, at[1] + top]);
  }
  return cut[0]?.along;
}

export function boxesOfWall({ along, line, start, end, y, height, thickness, look, holes }: Wall): Box[] {
  const half = thickness / 2;
  // Each end runs on by half the thickness, which closes corners.
  return subtract([start - half, y, end + half, y + height], holes).map(([from, bottom, to, top]) =>
    boxAlong(along, [from, line - half, to, line + half], bottom, top, look),
  );
}
