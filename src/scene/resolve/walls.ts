import type { Box, Look } from '../../core/geometry.ts';
import type { Point } from '../../core/vec3.ts';
import { type Path, SceneFault } from '../fault.ts';
import { type LevelFile, SIDES } from '../schema/level.ts';
import { alongAxis, boxOver, hasArea, type Rectangle, rectangleBetween, splitByAxis, subtract } from './shapes.ts';

/** A straight run of wall. Its holes are rectangles of length and height. */
export interface Wall {
  along: 'x' | 'z';
  /** Its coordinate on the other axis. */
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
  along?: 'x' | 'z';
  width: number;
  sill: number;
  top: number;
}

/** Metres by which an opening may miss the face of its wall. */
const TOLERANCE = 0.05;

function wallBetween({ from, to, y, height, thickness, look }: LevelFile['walls'][number], path: Path): Wall {
  if ((from[0] === to[0]) === (from[1] === to[1])) {
    throw new SceneFault(path, '"from" and "to" must differ in x or in z, not both. A slanted wall needs a mesh.');
  }
  const [left, near, right, far] = rectangleBetween(from, to);
  const along = near === far ? 'x' : 'z';
  const [line, start, end] = along === 'x' ? [near, left, right] : [left, near, far];
  return { along, line, start, end, y, height, thickness, look, holes: [] };
}

export function planOf({ from, to }: { from: number[]; to: number[] }, path: Path): Rectangle {
  const rectangle = rectangleBetween(from, to);
  if (!hasArea(rectangle))
    throw new SceneFault(path, '"from" and "to" must be opposite corners, differing in x and z.');
  return rectangle;
}

function wallsOfRoom(room: LevelFile['rooms'][number], path: Path): Wall[] {
  const [west, north, east, south] = planOf(room, path);
  const corners: [number, number][] = [
    [west, north],
    [east, north],
    [east, south],
    [west, south],
  ];
  return SIDES.flatMap((side, i) =>
    room.open.includes(side) ? [] : wallBetween({ ...room, from: corners[i], to: corners[(i + 1) % 4] }, path),
  );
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
      const line = [wall.along, wall.line, wall.y, wall.height, wall.thickness, wall.look].join();
      const last = lastOnLine.get(line);
      if (last && wall.start <= last.end) {
        last.end = Math.max(last.end, wall.end);
        return false;
      }
      lastOnLine.set(line, wall);
      return true;
    });
}

function holds(wall: Wall, at: Point): boolean {
  const along = wall.along === 'x' ? at[0] : at[2];
  const across = wall.along === 'x' ? at[2] : at[0];
  const isOnLine = Math.abs(across - wall.line) <= wall.thickness / 2 + TOLERANCE;
  const isAtHeight = at[1] >= wall.y - TOLERANCE && at[1] < wall.y + wall.height;
  return isOnLine && isAtHeight && along > wall.start && along < wall.end;
}

/** Cuts an opening in every wall that holds it, and gives the axis that they run on, if there are any. */
export function cutOpening(walls: Wall[], opening: Opening, path: Path): 'x' | 'z' | undefined {
  const { at, along, width, sill, top } = opening;
  const cut = walls.filter((wall) => (along ?? wall.along) === wall.along && holds(wall, at));
  for (const wall of cut) {
    if (wall.along !== cut[0].along) throw new SceneFault(path, 'two walls cross here. Say which with "along".');
    const [middle] = splitByAxis(wall.along, at);
    wall.holes.push([middle - width / 2, at[1] + sill, middle + width / 2, at[1] + top]);
  }
  return cut[0]?.along;
}

export function boxesOfWall({ along, line, start, end, y, height, thickness, look, holes }: Wall): Box[] {
  const half = thickness / 2;
  // Each end runs on by half the thickness, which closes corners.
  return subtract([start - half, y, end + half, y + height], holes).map(([from, bottom, to, top]) =>
    boxOver(alongAxis(along, [from, to], [line - half, line + half]), bottom, top, look),
  );
}
