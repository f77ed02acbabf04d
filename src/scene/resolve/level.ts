import type { ResolvedScene } from '../../core/definitions.ts';
import type { Along, Box, Door, LevelGeometry } from '../../core/geometry.ts';
import { boundsOfBox, lineAlong, outOfFrame } from '../../core/turning.ts';
import { DOOR_HEIGHT } from '../../core/units.ts';
import { DOOR_WIDTH, type MarkedMesh, type Marker } from '../../level/mesh/markers.ts';
import { SceneFault } from '../fault.ts';
import { LIMITS } from '../limits.ts';
import { requireUnique } from '../names.ts';
import type { LevelFile } from '../schema/level.ts';
import { resolveBox } from './boxes.ts';
import { boxesOfFloors } from './floors.ts';
import { resolveLinks } from './links.ts';
import { placeEntries } from './markers.ts';
import { resolveObstacles } from './obstacles.ts';
import { boxesOfProp } from './props.ts';
import { buildFlight } from './stairs.ts';
import { boxesOfWall, collectWalls, cutOpening, type Wall } from './walls.ts';

function longSideOf({ size, along = [1, 0] }: Marker): Along {
  return outOfFrame(along, size[0] >= size[2] ? [1, 0] : [0, 1]);
}

function hangDoors(level: LevelFile, walls: Wall[], markers: readonly Marker[]): Door[] {
  const listed = { entries: level.doors, path: ['level', 'doors'], kind: 'door' as const };
  const placed = placeEntries(listed, markers, (id): LevelFile['doors'][number] => ({
    id,
    locked: false,
    open: false,
  }));
  return placed.map(({ entry, at, marker, path }) => {
    const [sizeX, , sizeZ] = marker?.size ?? [0, 0, 0];
    const width = entry.width ?? (Math.max(sizeX, sizeZ) || DOOR_WIDTH);
    const stated = entry.along ?? (marker && longSideOf(marker));
    const along =
      cutOpening(walls, { at, along: stated, width, sill: 0, top: DOOR_HEIGHT }, path) ?? (stated && lineAlong(stated));
    if (!along)
      throw new SceneFault(path, 'no wall or room passes here. Move the door, or give "along" as "x", "z" or [x, z].');
    const { id, key, lockTime, locked = key !== undefined, open } = entry;
    return { id, at, along, width, locked, open, ...(key && { key }), ...(lockTime !== undefined && { lockTime }) };
  });
}

function cutWindowsAndGaps(level: LevelFile, walls: Wall[]): void {
  for (const kind of ['windows', 'gaps'] as const) {
    level[kind].forEach((written, i) => {
      const path = ['level', kind, i];
      const opening = { sill: 0, ...written, top: written.top ?? LIMITS.extent };
      if (opening.top <= opening.sill) throw new SceneFault(path, '"top" must be above "sill".');
      if (!cutOpening(walls, opening, path)) throw new SceneFault(path, 'no wall or room passes here.');
    });
  }
}

function checkCount(boxes: number): void {
  if (boxes > LIMITS.boxes) throw new SceneFault(['level'], `${boxes} boxes is over the limit of ${LIMITS.boxes}.`);
}

function checkExtent(boxes: Box[]): void {
  for (let axis = 0; axis < 3; axis++) {
    const low = boxes.reduce((least, { min }) => Math.min(least, min[axis]), Infinity);
    const high = boxes.reduce((most, { max }) => Math.max(most, max[axis]), -Infinity);
    if (high - low > LIMITS.extent) {
      const found = `it spans ${Math.round(high - low)} m in ${'xyz'[axis]}`;
      throw new SceneFault(['level'], `${found}, over the limit of ${LIMITS.extent} m. Scenes are in metres.`);
    }
  }
}

/** Expands every shorthand into boxes. Those written as boxes come first, in their order. */
export function resolveLevel(level: LevelFile, marked: MarkedMesh | null): LevelGeometry {
  const written = level.boxes.map((box, i) => resolveBox(box, ['level', 'boxes', i]));
  const markers = marked?.markers ?? [];
  checkCount(level.props.reduce((sum, { count }) => sum + count, 0));
  const walls = collectWalls(level);
  const doors = hangDoors(level, walls, markers);
  cutWindowsAndGaps(level, walls);
  let steps = 0;
  const flights = level.stairs.map((stair, i) => {
    const flight = buildFlight(stair, ['level', 'stairs', i]);
    steps += flight.boxes.length;
    checkCount(steps);
    return flight;
  });
  const boxes = [
    ...written,
    ...boxesOfFloors(level, flights),
    ...walls.flatMap(boxesOfWall),
    ...flights.flatMap((flight) => flight.boxes),
    ...level.props.flatMap((prop, i) => boxesOfProp(prop, ['level', 'props', i])),
  ];
  if (boxes.length === 0 && !marked) {
    throw new SceneFault(['level'], 'there is nothing to stand on. Give it "floors", "rooms", "boxes" or a "mesh".');
  }
  checkCount(boxes.length);
  const links = resolveLinks(level, markers);
  const placed = resolveObstacles(level, markers);
  const obstacles = placed.map(({ obstacle }) => obstacle);
  checkExtent([...boxes, ...obstacles].map(boundsOfBox));
  requireUnique([
    ...doors.map(({ id }, i) => ({ id, path: ['level', 'doors', i] })),
    ...links.map(({ link, path }) => ({ id: link.id, path })),
    ...placed.map(({ obstacle, path }) => ({ id: obstacle.id, path })),
  ]);
  return {
    boxes,
    doors,
    ...(marked && { mesh: marked.mesh }),
    ...(obstacles.length > 0 && { obstacles }),
    ...(links.length > 0 && { links: links.map(({ link }) => link) }),
    ...(level.findLinks.length > 0 && { findLinks: level.findLinks }),
  };
}

export function labelsOfRooms({ rooms }: LevelFile): ResolvedScene['labels'] {
  return rooms.flatMap(({ name, from, to, y }) =>
    name ? { text: name, at: [(from[0] + to[0]) / 2, y, (from[1] + to[1]) / 2] as const } : [],
  );
}
