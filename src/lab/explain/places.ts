import type { ResolvedScene } from '../../core/definitions.ts';
import { findRoom } from '../../core/rooms.ts';
import type { Point } from '../../core/vec3.ts';
import { lowest, sum } from '../numbers.ts';

/** Metres. */
const BY_A_DOOR = 4;
const BY_A_LABEL = 15;
/** Another storey is never near. */
const HEIGHT_WEIGHT = 3;

export function metresBetween(a: Point, b: Point): number {
  return Math.sqrt(
    sum(a.map((value, axis) => (value - b[axis]) * (axis === 1 ? HEIGHT_WEIGHT : 1)).map((gap) => gap * gap)),
  );
}

function nearest<T extends { at: Point }>(all: readonly T[], point: Point, within: number): T | null {
  const found = all.length > 0 ? lowest(all, ({ at }) => metresBetween(at, point)) : null;
  return found && metresBetween(found.at, point) <= within ? found : null;
}

export function doorNear({ level }: ResolvedScene, point: Point): string | null {
  return nearest(level.doors, point, BY_A_DOOR)?.id ?? null;
}

/** `in Lobby`, `near Alley`, or failing those a square of 10 m. */
export function placeName({ rooms, labels }: ResolvedScene, point: Point): string {
  const room = findRoom(rooms, point);
  if (room) return `in ${room.name}`;
  const label = nearest(
    labels.filter(({ text }) => rooms.every(({ name }) => name !== text)),
    point,
    BY_A_LABEL,
  );
  if (label) return `near ${label.text}`;
  const [x, , z] = point.map((metres) => 10 * Math.round(metres / 10) + 0);
  return `${rooms.length > 0 ? 'outside, ' : ''}near x ${x}, z ${z}`;
}
