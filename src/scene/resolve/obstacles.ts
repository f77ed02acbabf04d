import type { Path } from '../../core/data-path.ts';
import { unknownName } from '../../core/errors.ts';
import type { Box, Obstacle } from '../../core/geometry.ts';
import { matchName } from '../../core/names.ts';
import { boxAround } from '../../core/turning.ts';
import type { Marker } from '../../level/mesh/markers.ts';
import { SceneFault } from '../fault.ts';
import type { LevelFile } from '../schema/level.ts';
import { resolveBox } from './boxes.ts';

/** Metres, for a pane that is modelled as one face. */
const LEAST_THICKNESS = 0.02;

function boxOfMarker({ at: [x, y, z], size, along = [1, 0] }: Marker): Box {
  const [length, width] = [size[0], size[2]].map((side) => Math.max(side, LEAST_THICKNESS));
  return boxAround([x, z], along, [length, width], y, y + size[1]);
}

/** The obstacles that a scene lists, then one for each marker that none of them names. */
export function resolveObstacles(level: LevelFile, all: readonly Marker[]): { obstacle: Obstacle; path: Path }[] {
  const markers = all.filter(({ kind }) => kind === 'obstacle' || kind === 'glass');
  const names = markers.map(({ name }) => name);
  const listed = level.obstacles.map(({ min, max, along, glass, ...entry }, i) => {
    const path = ['level', 'obstacles', i];
    if (min && max)
      return { obstacle: { ...entry, glass: glass ?? false, ...resolveBox({ min, max, along }, path) }, path };
    if (min || max || markers.length === 0)
      throw new SceneFault(path, `"${min ? 'max' : 'min'}" is required, and missing.`);
    const marker = markers[names.indexOf(matchName(entry.id, names) ?? '')];
    if (!marker)
      throw new SceneFault(path, `no "min" and "max", and an ${unknownName('obstacle marker', entry.id, names)}`);
    if (along) throw new SceneFault([...path, 'along'], 'a marked obstacle is turned in the mesh, not here.');
    return { obstacle: { ...entry, glass: glass ?? marker.kind === 'glass', ...boxOfMarker(marker) }, path };
  });
  const ids = level.obstacles.map(({ id }) => id);
  const unlisted = markers
    .filter(({ name }) => matchName(name, ids) === undefined)
    .map((marker) => ({ id: marker.name, present: true, glass: marker.kind === 'glass', ...boxOfMarker(marker) }));
  return [...listed, ...unlisted.map((obstacle) => ({ obstacle, path: ['level', 'mesh'] }))];
}
