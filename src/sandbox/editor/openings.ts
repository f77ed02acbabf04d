import { MathUtils } from 'three';
import * as z from 'zod/mini';
import type { Edit } from '../../scene/edit-text.ts';
import type { Scene } from '../../scene/index.ts';
import { tidy } from '../../scene/resolve/shapes.ts';
import { collectWalls, type Wall } from '../../scene/resolve/walls.ts';
import { valueAt } from '../../scene/schema/walk.ts';
import { validateLevel } from '../../scene/validate.ts';
import { type Item, listItems, OPENINGS } from './items.ts';
import { onWall } from './snap.ts';

/** Metres from a wall within which an opening is in it. */
const IN_WALL = 0.15;
/** Metres of wall left between an opening and a corner. */
const JAMB = 0.2;

const spot = z.tuple([z.number(), z.number()]);
const planSchema = z.object({ from: spot, to: spot, y: z.prefault(z.number(), 0) });
type Plan = z.output<typeof planSchema>;
type Side = [from: Plan['from'], to: Plan['to']];

/** A wall or room's own walls, or those of all the others. */
function wallsBy(scene: Scene, { kind, path }: Item, own: boolean): Wall[] {
  const level = validateLevel(scene.source);
  const keep =
    (list: string) =>
    (_: unknown, i: number): boolean =>
      (kind === list && i === path[2]) === own;
  return collectWalls({ ...level, walls: level.walls.filter(keep('wall')), rooms: level.rooms.filter(keep('room')) });
}

/** The doors, windows and gaps that are in this item's walls and in no other's. They go where it goes. */
export function openingsIn(scene: Scene, item: Item): Item[] {
  if (item.kind !== 'wall' && item.kind !== 'room') return [];
  const [own, others] = [wallsBy(scene, item, true), wallsBy(scene, item, false)];
  return listItems(scene).filter(
    ({ kind, handles }) =>
      OPENINGS.includes(kind) && onWall(own, handles[0].at, IN_WALL) && !onWall(others, handles[0].at, IN_WALL),
  );
}

function sidesOf({ kind }: Item, { from, to }: Plan): Side[] {
  if (kind === 'wall') return [[from, to]];
  const corners: Side[0][] = [from, [to[0], from[1]], to, [from[0], to[1]]];
  return corners.map((corner, i) => [corner, corners[(i + 1) % corners.length]]);
}

/** 0 for a side that runs along x, and 1 for z. */
const axisOf = ([from, to]: Side): number => Number(from[0] === to[0]);
const onPlan = ({ handles: [{ at }] }: Item): Side[0] => [at[0], at[2]];

function halfWidthOf(scene: Scene, { kind, path }: Item): number {
  const { windows, gaps } = validateLevel(scene.source);
  return (kind === 'door' ? scene.level.doors : kind === 'window' ? windows : gaps)[path[2] as number].width / 2;
}

/**
 * Where openings go along a side that changes. They keep their distance from the end that moved less, unless one would
 * then not fit: then they all keep their share of the way.
 */
function placesAlong(was: Side, is: Side, places: number[], halves: number[]): number[] {
  const [before, after] = [was, is].map((side) => side.map((end) => end[axisOf(side)]));
  const moved = (end: number): number =>
    axisOf(was) === axisOf(is)
      ? Math.abs(after[end] - before[end])
      : Math.hypot(is[end][0] - was[end][0], is[end][1] - was[end][1]);
  const anchor = Number(moved(1) < moved(0));
  const stretch = (after[1] - after[0]) / (before[1] - before[0]);
  const [low, high] = [Math.min(...after), Math.max(...after)];
  const placed = (factor: number): number[] => places.map((place) => after[anchor] + (place - before[anchor]) * factor);
  const kept = placed(Math.sign(stretch));
  if (kept.every((place, i) => place - halves[i] >= low && place + halves[i] <= high)) return kept;
  return placed(stretch).map((place, i) => {
    const room = Math.min(halves[i] + JAMB, (high - low) / 2);
    return Math.round(10 * MathUtils.clamp(place, low + room, high - room)) / 10;
  });
}

function carry(scene: Scene, item: Item, was: Plan, is: Plan): Edit[] {
  const [before, after] = [sidesOf(item, was), sidesOf(item, is)];
  const gap = (opening: Item, side: Side): number =>
    Math.abs(onPlan(opening)[1 - axisOf(side)] - side[0][1 - axisOf(side)]);
  const openings = openingsIn(scene, item);
  return before.flatMap((side, i) => {
    const own = openings.filter((opening) => before.toSorted((a, b) => gap(opening, a) - gap(opening, b))[0] === side);
    const places = own.map((opening) => onPlan(opening)[axisOf(side)]);
    const halves = own.map((opening) => halfWidthOf(scene, opening));
    const axis = axisOf(after[i]);
    return placesAlong(side, after[i], places, halves).flatMap((place, j): Edit[] => {
      const [{ path, handles }, line] = [own[j], after[i][0][1 - axis]];
      const y = handles[0].at[1] + is.y - was.y;
      const at = (axis === 0 ? [place, y, line] : [line, y, place]).map(tidy);
      const turns = axis !== axisOf(side) && valueAt(scene.source, [...path, 'along']) !== undefined;
      return [
        ...(String(at) === String(handles[0].at) ? [] : [{ path: [...path, 'at'], value: at }]),
        ...(turns ? [{ path: [...path, 'along'], value: axis === 0 ? 'x' : 'z' }] : []),
      ];
    });
  });
}

/** What keeps doors, windows and gaps in the rooms and walls that these edits move or resize. */
export function carryOpenings(scene: Scene, edits: readonly Edit[]): Edit[] {
  const reshaping = edits.filter(({ path }) => path.length === 4 && ['rooms', 'walls'].includes(path[1] as string));
  if (reshaping.length === 0) return [];
  return listItems(scene).flatMap((item) => {
    const own = reshaping.filter(({ path }) => JSON.stringify(path.slice(0, -1)) === item.key);
    if (own.length === 0 || item.path[0] !== 'level') return [];
    const written = valueAt(scene.source, item.path) as object;
    const changed = { ...written, ...Object.fromEntries(own.map(({ path, value }) => [path[3], value])) };
    // A value that is no place is refused later, with the scene's own message.
    const { data } = planSchema.safeParse(changed);
    return data ? carry(scene, item, planSchema.parse(written), data) : [];
  });
}
