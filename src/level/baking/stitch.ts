import type { Point } from '../../core/vec3.ts';
import type { Outline } from './tiles.ts';
import { TILE_CELLS } from './voxels.ts';

/** Edges over one another are the same edge if their rough heights differ by less than this; storeys differ by more. */
const SAME_FLOOR = 1;

/** A stretch of an outline with one neighbour or none. */
export interface Piece {
  polygon: number;
  from: Point;
  to: Point;
  twin?: Piece;
}

interface Side {
  polygon: number;
  from: Point;
  to: Point;
  shared: Piece[];
}

function greatestDivisor(a: number, b: number): number {
  return b === 0 ? Math.abs(a) : greatestDivisor(b, a % b);
}

/** The same for sides that lie on one line within one tile. */
function lineKey({ from, to }: Side): string {
  const forward = Math.sign(to[0] - from[0] || to[2] - from[2]);
  const divisor = greatestDivisor(to[0] - from[0], to[2] - from[2]) * forward;
  const dx = (to[0] - from[0]) / divisor;
  const dz = (to[2] - from[2]) / divisor;
  const tile = (axis: number): number => Math.floor((from[axis] + to[axis]) / 2 / TILE_CELLS);
  return `${dx} ${dz} ${from[0] * dz - from[2] * dx} ${tile(0)} ${tile(2)}`;
}

/** 0 at the start of a side and 1 at its end. */
function fractionAlong({ from, to }: Side, point: Point): number {
  const axis = from[0] === to[0] ? 2 : 0;
  return (point[axis] - from[axis]) / (to[axis] - from[axis]);
}

function share(one: Side, other: Side): void {
  const start = fractionAlong(one, other.to);
  const end = fractionAlong(one, other.from);
  if (Math.max(start, 0) >= Math.min(end, 1)) return;
  const from = start > 0 ? other.to : one.from;
  const to = end < 1 ? other.from : one.to;
  const height = (side: Side): number =>
    side.from[1] + ((side.to[1] - side.from[1]) * (fractionAlong(side, from) + fractionAlong(side, to))) / 2;
  if (Math.abs(height(one) - height(other)) >= SAME_FLOOR) return;
  const isTaken = (side: Side, first: Point, last: Point): boolean =>
    side.shared.some(
      (piece) =>
        fractionAlong(side, piece.from) < fractionAlong(side, last) &&
        fractionAlong(side, piece.to) > fractionAlong(side, first),
    );
  if (isTaken(one, from, to) || isTaken(other, to, from)) return;
  const piece: Piece = { polygon: one.polygon, from, to };
  piece.twin = { polygon: other.polygon, from: to, to: from, twin: piece };
  one.shared.push(piece);
  other.shared.push(piece.twin);
}

function cut(side: Side): Piece[] {
  const pieces: Piece[] = [];
  let reached = side.from;
  const addWall = (to: Point): void => {
    if (to[0] !== reached[0] || to[2] !== reached[2]) pieces.push({ polygon: side.polygon, from: reached, to });
  };
  for (const piece of side.shared.sort((a, b) => fractionAlong(side, a.from) - fractionAlong(side, b.from))) {
    addWall(piece.from);
    pieces.push(piece);
    reached = piece.to;
  }
  addWall(side.to);
  return pieces;
}

/** Cuts the sides of outlines wherever their neighbour changes, and pairs the pieces. They come in order of outline. */
export function stitch(outlines: Outline[]): Piece[] {
  const sides = outlines
    .flatMap(({ corners }, polygon) =>
      corners.map((from, i): Side => ({ polygon, from, to: corners[(i + 1) % corners.length], shared: [] })),
    )
    .filter(({ from, to }) => from[0] !== to[0] || from[2] !== to[2]);
  const lines = new Map<string, Side[]>();
  for (const side of sides) {
    const key = lineKey(side);
    const line = lines.get(key) ?? [];
    for (const other of line) share(side, other);
    line.push(side);
    lines.set(key, line);
  }
  return sides.flatMap(cut);
}
