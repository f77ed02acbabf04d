import type { Point } from '../../core/vec3.ts';
import { APPEND, type Edit } from '../../scene/edit-text.ts';
import type { Scene } from '../../scene/index.ts';
import { tidy } from '../../scene/resolve/shapes.ts';
import { collectWalls, type Wall } from '../../scene/resolve/walls.ts';
import { valueAt } from '../../scene/schema/walk.ts';
import { validateLevel } from '../../scene/validate.ts';
import { type Handle, type Item, listItems, OPENINGS } from './items.ts';
import { onWall, straightened, wallsOf } from './snap.ts';

/** Metres from a wall within which an opening is in it. */
const IN_WALL = 0.15;

function write({ path, flat }: Handle, at: Point): Edit {
  return { path, value: (flat ? [at[0], at[2]] : at).map(tidy) };
}

function shifted([x, y, z]: Point, by: Point): Point {
  return [x + by[0], y + by[1], z + by[2]];
}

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
function openingsIn(scene: Scene, item: Item): Item[] {
  if (item.kind !== 'wall' && item.kind !== 'room') return [];
  const [own, others] = [wallsBy(scene, item, true), wallsBy(scene, item, false)];
  return listItems(scene).filter(
    ({ kind, handles }) =>
      OPENINGS.includes(kind) && onWall(own, handles[0].at, IN_WALL) && !onWall(others, handles[0].at, IN_WALL),
  );
}

export function moveHandle(scene: Scene, item: Item, handle: Handle, to: Point, wallReach?: number): Edit[] {
  const written = (key: string): unknown => valueAt(scene.source, [...item.path, key]);
  if (item.kind === 'wall' || item.kind === 'stair') {
    const other = item.handles.find(({ path }) => path.at(-1) !== handle.path.at(-1)) as Handle;
    return [write(handle, straightened(other.at, to))];
  }
  const place = OPENINGS.includes(item.kind) ? onWall(wallsOf(scene), to, wallReach) : null;
  if (place)
    return [
      write(handle, place.at),
      ...(written('along') ? [{ path: [...item.path, 'along'], value: place.along }] : []),
    ];
  // An agent that is given a place no longer starts at the mesh's marker.
  const unmarked =
    handle.path.at(-1) === 'at' && written('spawn') ? [{ path: [...item.path, 'spawn'], value: undefined }] : [];
  return [write(handle, to), ...unmarked];
}

export function moveItem(scene: Scene, item: Item, by: Point): Edit[] {
  const [first] = item.handles;
  if (item.handles.length === 1) return moveHandle(scene, item, first, shifted(first.at, by));
  return [item, ...openingsIn(scene, item)].flatMap(({ handles }) =>
    handles.map((handle) => write(handle, shifted(handle.at, by))),
  );
}

export function removeItem(scene: Scene, item: Item): Edit[] {
  // Last first, so that each path is still right when its turn comes.
  return [...openingsIn(scene, item).toReversed(), item].map(({ path }) => ({ path, value: undefined }));
}

/** An id such as `door-2` that nothing in the scene has. */
export function freeId(scene: Scene, stem: string): string {
  const named = [scene.level.doors, scene.vaults, scene.exits, scene.alarms, scene.ammo, scene.agents];
  const taken = new Set(
    [...named.flat().map(({ id }) => id), ...scene.teams.map(({ name }) => name)].map((id) => id.toLowerCase()),
  );
  let number = 1;
  while (taken.has(`${stem}-${number}`)) number++;
  return `${stem}-${number}`;
}

/** A copy at the end of the item's list, two metres along. */
export function duplicateItem(scene: Scene, item: Item): Edit[] {
  const list = item.path.slice(0, -1);
  const path = [...list, (valueAt(scene.source, list) as unknown[]).length];
  const original = valueAt(scene.source, item.path) as { id?: string };
  const value = Array.isArray(original)
    ? original
    : { ...original, id: original.id && freeId(scene, item.kind), leader: undefined, spawn: undefined };
  const [first, last] = [item.handles[0].at, item.handles.at(-1)?.at as Point];
  const along = OPENINGS.includes(item.kind) ? onWall(wallsOf(scene), first)?.along : null;
  const alongZ = along === 'z' || (item.kind === 'wall' && first[2] === last[2]);
  const moves = item.handles.map((handle) =>
    write(
      { ...handle, path: [...path, ...handle.path.slice(path.length)] },
      shifted(handle.at, alongZ ? [0, 0, 2] : [2, 0, 0]),
    ),
  );
  return [{ path: [...list, APPEND], value }, ...moves];
}
