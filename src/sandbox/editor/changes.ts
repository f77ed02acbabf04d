import type { Zone } from '../../core/definitions.ts';
import { InputError } from '../../core/errors.ts';
import { matchName } from '../../core/names.ts';
import { thingsIn } from '../../core/things.ts';
import type { Point } from '../../core/vec3.ts';
import { APPEND, type Edit } from '../../scene/edit-text.ts';
import type { Scene } from '../../scene/index.ts';
import { groupsOf } from '../../scene/resolve/layers.ts';
import { tidy } from '../../scene/resolve/shapes.ts';
import { valueAt } from '../../scene/schema/walk.ts';
import type { Change } from './apply.ts';
import { type Handle, type Item, listItems, OPENINGS } from './items.ts';
import { openingsIn } from './openings.ts';
import { followTeam } from './relations.ts';
import { setupOf } from './setup.ts';
import { onWall, straightened, wallsOf } from './snap.ts';

export function write({ path, flat }: Handle, at: Point): Edit {
  return { path, value: (flat ? [at[0], at[2]] : at).map(tidy) };
}

function shifted([x, y, z]: Point, by: Point): Point {
  return [x + by[0], y + by[1], z + by[2]];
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
  return item.handles.map((handle) => write(handle, shifted(handle.at, by)));
}

export function removeItem(scene: Scene, item: Item): Edit[] {
  // Last first, so that each path is still right when its turn comes.
  const removals = [...openingsIn(scene, item).toReversed(), item].map(({ path }) => ({ path, value: undefined }));
  return item.kind === 'team' ? [...followTeam(scene, item.path[1] as string, null), ...removals] : removals;
}

/** Throws InputError. */
export function renameTeam(scene: Scene, team: string, typed: string): Change[] {
  const name = typed.trim();
  if (name === '') throw new InputError('A team needs a name.');
  const others = scene.teams.map((each) => each.name).filter((other) => other !== team);
  if (matchName(name, others) !== undefined)
    throw new InputError(`There is already a team named ${matchName(name, others)}.`);
  const zones = scene.scripts.flatMap(({ trigger }, i) =>
    'zone' in trigger && (trigger.zone as Zone).team === team
      ? { path: ['scripts', i, 'trigger', 'zone', 'team'], value: name }
      : [],
  );
  // An agent with no place of its own starts at the marker that is named as its team.
  const spawns = groupsOf(setupOf(scene))
    .filter((group) => group.team === team && !group.entry.at && !group.entry.spawn)
    .map(({ path }) => ({ path: [...path, 'spawn'], value: team }));
  return [...zones, ...spawns, ...followTeam(scene, team, name), { path: ['teams', team], newKey: name }];
}

/** Keeps all that was placed in a mesh at the same spot of it, when the mesh is read at another scale. */
export function rescalePlaces(scene: Scene, scale: number): Edit[] {
  const factor = scale / (scene.source.level.mesh?.scale ?? 1);
  if (factor === 1) return [];
  const items = listItems(scene);
  const { scripts = [], level } = scene.source;
  const paths = [
    ...items.flatMap(({ handles, route }) => [...handles, ...route].map(({ path }) => path)),
    ...items.filter(({ handles }) => handles[0]?.flat).map(({ path }) => [...path, 'y']),
    ...(level.floors ?? []).flatMap(({ holes = [] }, i) =>
      holes.flatMap((_, j) => ['from', 'to'].map((end) => ['level', 'floors', i, 'holes', j, end])),
    ),
    ...scripts.flatMap(({ steps }, i) => [
      ['scripts', i, 'trigger', 'zone', 'at'],
      ...steps.flatMap((_, j) => ['walkTo', 'runTo', 'face'].map((verb) => ['scripts', i, 'steps', j, verb])),
    ]),
  ];
  const scaled = (metres: number): number => tidy(metres * factor);
  // What the mesh marks has no place written, and moves with the mesh.
  return paths.flatMap((path) => {
    const written = valueAt(scene.source, path) as number | number[] | undefined;
    return written === undefined ? [] : { path, value: Array.isArray(written) ? written.map(scaled) : scaled(written) };
  });
}

/** An id such as `door-2` that nothing in the scene has. */
export function freeId(scene: Scene, word: string): string {
  const stem = word.toLowerCase().replaceAll(' ', '-');
  const { doors, links = [], obstacles = [] } = scene.level;
  const named = [doors, links, obstacles, scene.agents, ...scene.kinds.map(({ list }) => thingsIn(scene, list))];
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
    : { ...original, id: original.id && freeId(scene, item.stem ?? item.kind), leader: undefined, spawn: undefined };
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
