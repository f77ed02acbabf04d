import { MathUtils } from 'three';
import * as z from 'zod/mini';
import { type Flat, intoFrame, lineAlong, toUnit } from '../../core/turning.ts';
import type { Edit } from '../../scene/edit-text.ts';
import type { Scene } from '../../scene/index.ts';
import { tidy } from '../../scene/resolve/shapes.ts';
import { collectWalls, type Wall } from '../../scene/resolve/walls.ts';
import { valueAt } from '../../scene/schema/walk.ts';
import { validateLevel } from '../../scene/validate.ts';
import { cornersOfPlan, type Item, listItems, OPENINGS } from './items.ts';
import { onWall, tidyAlong } from './snap.ts';

/** Metres from a wall within which an opening is in it. */
const IN_WALL = 0.15;
/** Metres of wall left between an opening and a corner. */
const JAMB = 0.2;

const spot = z.tuple([z.number(), z.number()]);
const planSchema = z.object({
  from: spot,
  to: spot,
  y: z.prefault(z.number(), 0),
  along: z.optional(z.union([z.enum(['x', 'z']), spot])),
});
type Plan = z.output<typeof planSchema>;
type Side = [from: Flat, to: Flat];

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

function sidesOf({ kind }: Item, plan: Plan): Side[] {
  if (kind === 'wall') return [[plan.from, plan.to]];
  return cornersOfPlan(plan).map((corner, i, corners) => [corner, corners[(i + 1) % corners.length]]);
}

const between = (from: Flat, to: Flat): Flat => [to[0] - from[0], to[1] - from[1]];
const lengthOf = ([from, to]: Side): number => Math.hypot(...between(from, to));
const headingOfSide = ([from, to]: Side): Flat => toUnit(between(from, to));
/** Metres along a side from its start, and across it. */
const onSide = (side: Side, point: Flat): Flat => intoFrame(headingOfSide(side), between(side[0], point));
const areParallel = (one: Side, other: Side): boolean =>
  Math.abs(intoFrame(headingOfSide(one), headingOfSide(other))[1]) < 1e-6;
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
  const [before, after] = [lengthOf(was), lengthOf(is)];
  const moved = (end: number): number => {
    const step = between(was[end], is[end]);
    return areParallel(was, is) ? Math.abs(intoFrame(headingOfSide(was), step)[0]) : Math.hypot(...step);
  };
  const anchor = Number(moved(1) < moved(0));
  const kept = places.map((place) => place + anchor * (after - before));
  if (kept.every((place, i) => place - halves[i] >= -1e-9 && place + halves[i] <= after + 1e-9)) return kept;
  return places.map((place, i) => {
    const room = Math.min(halves[i] + JAMB, after / 2);
    return Math.round(10 * MathUtils.clamp((place * after) / before, room, after - room)) / 10;
  });
}

function carry(scene: Scene, item: Item, was: Plan, is: Plan): Edit[] {
  const [before, after] = [sidesOf(item, was), sidesOf(item, is)];
  // A side of no length is refused later, with the scene's own message.
  if (!after.every((side) => lengthOf(side) > 0)) return [];
  const gap = (opening: Item, side: Side): number => Math.abs(onSide(side, onPlan(opening))[1]);
  const openings = openingsIn(scene, item);
  return before.flatMap((side, i) => {
    const own = openings.filter((opening) => before.toSorted((a, b) => gap(opening, a) - gap(opening, b))[0] === side);
    const places = own.map((opening) => onSide(side, onPlan(opening))[0]);
    const halves = own.map((opening) => halfWidthOf(scene, opening));
    const [[x, z], heading] = [after[i][0], headingOfSide(after[i])];
    return placesAlong(side, after[i], places, halves).flatMap((place, j): Edit[] => {
      const { path, handles } = own[j];
      const at = [x + heading[0] * place, handles[0].at[1] + is.y - was.y, z + heading[1] * place].map(tidy);
      const turns = !areParallel(side, after[i]) && valueAt(scene.source, [...path, 'along']) !== undefined;
      return [
        ...(String(at) === String(handles[0].at) ? [] : [{ path: [...path, 'at'], value: at }]),
        ...(turns ? [{ path: [...path, 'along'], value: tidyAlong(lineAlong(heading)) }] : []),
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
