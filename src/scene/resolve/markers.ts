import { unknownName } from '../../core/errors.ts';
import { matchName } from '../../core/names.ts';
import type { Point } from '../../core/vec3.ts';
import type { Marker } from '../../level/mesh/markers.ts';
import { type Path, SceneFault } from '../fault.ts';

export function requireMarker(markers: readonly Marker[], kind: Marker['kind'], name: string, path: Path): Marker {
  const ofKind = markers.filter((marker) => marker.kind === kind);
  if (ofKind.length === 0) throw new SceneFault(path, '"at" is required, and missing.');
  const names = ofKind.map((marker) => marker.name);
  const match = matchName(name, names);
  if (match === undefined) throw new SceneFault(path, `no "at", and an ${unknownName(`${kind} marker`, name, names)}`);
  return ofKind[names.indexOf(match)];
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
