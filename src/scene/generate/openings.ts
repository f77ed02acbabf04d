import type { Point } from '../../core/vec3.ts';
import { alongAxis, overlapOf, type Rectangle } from '../resolve/shapes.ts';
import type { SceneSource } from '../schema/scene.ts';
import type { Dice } from './dice.ts';
import { isFree, pointIn, type Size, type Space } from './floor-plan.ts';

export type LevelSource = Required<
  Pick<SceneSource['level'], 'floors' | 'rooms' | 'stairs' | 'doors' | 'gaps' | 'windows' | 'props'>
>;

/** Metres kept clear on each side of an opening. */
const APRON = 1.5;
export const OPENING_WIDTH = 2;
/** Metres of outside wall to a window, at most. */
const WINDOW_SPACING = 24;

/**
 * Finds a place for an opening on a wall, given as a rectangle with no thickness, and keeps the ground by it clear.
 * Null if the wall is too short, or blocked all along.
 */
export function claimOpening(wall: Rectangle, sides: Space[], dice: Dice): [number, number, number] | null {
  const axis = wall[1] === wall[3] ? 'x' : 'z';
  const [start, line, end] = axis === 'x' ? wall : [wall[1], wall[0], wall[3]];
  const places = Array.from({ length: Math.max(0, end - start - 2) }, (_, i) => start + 1.5 + i);
  for (const middle of dice.shuffled(places)) {
    const reach = OPENING_WIDTH / 2 + 0.3;
    const apron = alongAxis(axis, [middle - reach, middle + reach], [line - APRON, line + APRON]);
    if (!sides.every((space) => isFree(space, apron))) continue;
    for (const space of sides) space.reserved.push(apron);
    return axis === 'x' ? pointIn(sides[0], middle, line) : pointIn(sides[0], line, middle);
  }
  return null;
}

function touches(a: Rectangle, b: Rectangle): boolean {
  const [left, top, right, bottom] = overlapOf(a, b);
  const [sharedX, sharedZ] = [right - left, bottom - top];
  return (sharedX === 0 && sharedZ > 0) || (sharedZ === 0 && sharedX > 0);
}

function join(level: LevelSource, room: Space, other: Space, dice: Dice): boolean {
  const at = claimOpening(overlapOf(room.plan, other.plan), [room, other], dice);
  if (!at) return false;
  const uses = [room.use, other.use];
  const isVault = uses.includes('vault');
  if (!isVault && (uses.includes('stairwell') || dice.chance(0.35))) level.gaps.push({ at, width: OPENING_WIDTH });
  else {
    const door = { id: `door-${level.doors.length + 1}`, at, width: dice.pick([1.4, 1.6]) };
    level.doors.push(isVault || dice.chance(0.06) ? { ...door, locked: true } : door);
  }
  return true;
}

/** Gives every room a way to a corridor, then a second way out, so that routes form loops. */
export function joinSpaces(level: LevelSource, spaces: Space[], dice: Dice): void {
  const rooms = spaces.filter(({ use }) => use !== 'corridor');
  const joined = new Map(spaces.map((space): [Space, Space[]] => [space, []]));
  const joinOne = (room: Space, candidates: Space[]): void => {
    const other = candidates.find((candidate) => join(level, room, candidate, dice));
    if (!other) return;
    joined.get(room)?.push(other);
    joined.get(other)?.push(room);
  };
  const neighbours = rooms.map((room) => dice.shuffled(spaces.filter((other) => touches(room.plan, other.plan))));
  rooms.forEach((room, i) => {
    joinOne(
      room,
      neighbours[i].filter(({ use }) => use === 'corridor'),
    );
  });
  rooms.forEach((room, i) => {
    const ways = joined.get(room) ?? [];
    if (ways.length > 1 && !dice.chance(0.25)) return;
    joinOne(room, [...neighbours[i].filter((other) => !ways.includes(other)), ...(ways.length > 1 ? [] : ways)]);
  });
}

/** Two doors on the street and a locked one on the alley. Gives the ground just outside a front one and the side one. */
export function addEntrances(level: LevelSource, ground: Space[], { width, depth }: Size, dice: Dice): Point[] {
  const front = ground.filter(({ plan }) => plan[3] === depth).sort((a, b) => b.plan[0] - a.plan[0]);
  const corridor = ground[0];
  const entrances = [
    { id: 'front-east', space: front[Math.floor(front.length / 3)], locked: false },
    { id: 'front-west', space: front[front.length - 1], locked: false },
    { id: 'side', space: corridor, locked: true },
  ];
  return entrances.flatMap(({ id, space, locked }): Point[] => {
    const [west, north, east, south] = space.plan;
    const isSide = space === corridor;
    const at = claimOpening(isSide ? [width, north, width, south] : [west, depth, east, depth], [space], dice);
    if (!at) return [];
    level.doors.push({ id, at, width: 1.6, locked });
    return id === 'front-west' ? [] : [isSide ? [at[0] + 2, 0, at[2]] : [at[0], 0, at[2] + 2]];
  });
}

export function addWindows(level: LevelSource, spaces: Space[], { depth }: Size, dice: Dice): void {
  for (const space of spaces.filter(({ use, plan }) => use === 'room' && plan[3] === depth)) {
    const [west, , east] = space.plan;
    for (let i = 0; i < (east - west) / WINDOW_SPACING; i++) {
      const at = claimOpening([west, depth, east, depth], [space], dice);
      if (at) level.windows.push({ at });
    }
  }
}
