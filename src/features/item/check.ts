import type { Plugin } from '../../api/engine.ts';
import { type Path, type Point, type ResolvedScene, thingsIn, unknownName } from '../../api/engine.ts';
import type { Item } from './declarations.ts';
import { gatherKeys } from './order.ts';
import { hauntsOf } from './whereabouts.ts';

export const itemsOf = (scene: ResolvedScene): readonly Item[] => thingsIn(scene, 'items');

/** Puts a carried item where its holder starts, and refuses names that stand for nothing. */
export const prepare: NonNullable<Plugin['prepare']> = (scene, refuse) => {
  const { agents, level, vaults = [] } = scene;
  const items = itemsOf(scene);
  for (const [i, item] of items.entries()) {
    if (item.at === undefined && item.heldBy === undefined)
      refuse(['items', i], 'give either "at", where it lies, or "heldBy", the id of the agent who carries it.');
    if (item.heldBy === undefined) continue;
    const holder = agents.find(({ id }) => id === item.heldBy);
    if (holder) item.at = holder.at;
    else
      refuse(
        ['items', i, 'heldBy'],
        unknownName(
          'agent',
          item.heldBy,
          agents.map(({ id }) => id),
        ),
      );
  }
  const ids = items.map(({ id }) => id);
  const requireItem = (key: string | undefined, path: Path): void => {
    if (key !== undefined && !ids.includes(key))
      refuse([...path, 'key'], `${unknownName('item', key, ids)} List it in "items".`);
  };
  for (const [i, { key }] of level.doors.entries()) requireItem(key, ['level', 'doors', i]);
  for (const [i, { key }] of vaults.entries()) requireItem(key, ['vaults', i]);
};

/** Finds keys that nobody who needs them can get to. */
export const check: NonNullable<Plugin['check']> = (scene, { findDoors, report }) => {
  const { agents, teams, level, vaults = [] } = scene;
  const items = itemsOf(scene);
  const keyOf = level.doors.map(({ key, locked, open }) => (locked && !open ? key : undefined));
  const wanted = items.filter(({ id }) => keyOf.includes(id) || vaults.some(({ key }) => key === id));
  if (wanted.length === 0) return;
  const keyless = agents.filter(({ team }) => !teams.find(({ name }) => name === team)?.keys);
  const seekers = keyless.length > 0 ? keyless : agents;
  const starts = [...new Map(seekers.map(({ at }) => [String(at), at])).values()];
  const fromAnyStart = (place: Point, barred: Uint8Array | null): readonly number[] | null => {
    for (const start of starts) {
      const doors = findDoors(start, place, barred);
      if (doors) return doors;
    }
    return null;
  };
  const held = new Set(wanted.filter(({ heldBy }) => seekers.some(({ id }) => id === heldBy)).map(({ id }) => id));
  const places = new Map(wanted.filter(({ id }) => !held.has(id)).map((item) => [item.id, hauntsOf(scene, item)]));
  const found = gatherKeys({ keyOf, held, places, findDoors: fromAnyStart });
  const isLacking = (key: string | undefined): boolean => key !== undefined && !held.has(key) && !found.has(key);
  for (const [i, { id, at, heldBy }] of items.entries()) {
    if (starts.length === 0 || !places.has(id) || found.has(id)) continue;
    const door = fromAnyStart(at, null)?.find((index) => isLacking(keyOf[index]));
    const needs =
      door !== undefined && keyOf[door] === id
        ? 'it is the key to'
        : `needs "${keyOf[door ?? 0]}", which nobody can get`;
    const fault =
      door === undefined
        ? 'is a key, and has no route from where anyone who needs it starts.'
        : `is behind the door "${level.doors[door].id}", which ${needs}.`;
    // Its holder may yet come out.
    report(
      heldBy ? 'warning' : 'error',
      { what: `item "${id}"`, at, path: ['items', i, heldBy ? 'heldBy' : 'at'] },
      fault,
    );
  }
};
