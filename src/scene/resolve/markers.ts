import type { Path } from '../../core/data-path.ts';
import { unknownName } from '../../core/errors.ts';
import { matchName } from '../../core/names.ts';
import type { Point } from '../../core/vec3.ts';
import type { Marker } from '../../level/mesh/markers.ts';
import { SceneFault } from '../fault.ts';

function requireMarker(markers: readonly Marker[], kind: Marker['kind'], name: string, path: Path): Marker {
  const ofKind = markers.filter((marker) => marker.kind === kind);
  if (ofKind.length === 0) throw new SceneFault(path, '"at" is required, and missing.');
  const names = ofKind.map((marker) => marker.name);
  const match = matchName(name, names);
  if (match === undefined) throw new SceneFault(path, `no "at", and an ${unknownName(`${kind} marker`, name, names)}`);
  return ofKind[names.indexOf(match)];
}

/** The name of the node that this may be a copy of: Blender adds .001, Unity (1), and Godot 2, or _001 on import. */
function originalOf(name: string): string {
  return name.replace(/(\.\d+|_\d{3}| ?\(\d+\)|\d+)$/, '');
}

/**
 * Gives each agent that starts at a spawn marker its place: the marker of that name and its copies, in turn. A copy
 * whose own name is in `asked` is a spawn of its own.
 */
export function createSpawnDealer(
  markers: readonly Marker[],
  asked: readonly string[],
): (name: string, path: Path) => Point {
  const spawns = markers.filter(({ kind }) => kind === 'spawn');
  const free = spawns.filter(({ name }) => matchName(name, asked) === undefined);
  const decks = new Map<string, Point[]>();
  const deckFor = (name: string, path: Path): Point[] => {
    const isNamed = (other: string): boolean => matchName(other, [name]) !== undefined;
    const found = [
      ...spawns.filter((spawn) => isNamed(spawn.name)),
      ...free.filter((copy) => isNamed(originalOf(copy.name))),
    ];
    return (found.length > 0 ? found : [requireMarker(markers, 'spawn', name, path)]).map(({ at }) => at);
  };
  return (name, path) => {
    const [next, ...rest] = decks.get(name) ?? deckFor(name, path);
    decks.set(name, [...rest, next]);
    return next;
  };
}

interface Placed<Entry> {
  entry: Entry;
  at: Point;
  /** The marker that placed it, if it had no `at`. */
  marker?: Marker;
  path: Path;
}

/** The entries that a scene lists, then one made by `create` for each marker that none of them names. */
export function placeEntries<Entry extends { id: string; at?: Point }>(
  listed: { entries: readonly Entry[]; path: Path; kind: Marker['kind'] },
  markers: readonly Marker[],
  create: (id: string) => Entry,
): Placed<Entry>[] {
  const written = listed.entries.map((entry, i): Placed<Entry> => {
    const path = [...listed.path, i];
    if (entry.at) return { entry, at: entry.at, path };
    const marker = requireMarker(markers, listed.kind, entry.id, path);
    return { entry, at: marker.at, marker, path };
  });
  const ids = listed.entries.map(({ id }) => id);
  const unlisted = markers.filter(({ kind, name }) => kind === listed.kind && matchName(name, ids) === undefined);
  return [
    ...written,
    ...unlisted.map((marker) => ({ entry: create(marker.name), at: marker.at, marker, path: ['level', 'mesh'] })),
  ];
}
