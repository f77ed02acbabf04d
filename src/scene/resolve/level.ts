import type { ResolvedScene } from '../../core/definitions.ts';
import type { Box, Door, LevelGeometry } from '../../core/geometry.ts';
import { DOOR_HEIGHT } from '../../core/units.ts';
import { DOOR_WIDTH, type MarkedMesh, type Marker } from '../../level/mesh/markers.ts';
import { SceneFault } from '../fault.ts';
import { LIMITS } from '../limits.ts';
import { type LevelFile, SLAB_THICKNESS } from '../schema/level.ts';
import { placeEntries } from './markers.ts';
import { boxesOfProp } from './props.ts';
import { boxOver, overlaps, subtract } from './shapes.ts';
import { buildFlight, type Flight } from './stairs.ts';
import { boxesOfWall, collectWalls, cutOpening, planOf, type Wall } from './walls.ts';

function boxesOfFloors(level: LevelFile, flights: Flight[]): Box[] {
  const floors = [
    ...level.floors.map((floor, i) => ({
      ...floor,
      plan: planOf(floor, ['level', 'floors', i]),
      holes: floor.holes.map((hole, j) => planOf(hole, ['level', 'floors', i, 'holes', j])),
    })),
    ...level.rooms.flatMap(({ floor, ...room }, i) => {
      const plan = planOf(room, ['level', 'rooms', i]);
      return floor === 'none' ? [] : { y: room.y, thickness: SLAB_THICKNESS, look: floor, plan, holes: [] };
    }),
  ].map((floor) => ({ ...floor, pieces: subtract(floor.plan, floor.holes) }));

  return floors.flatMap(({ y, thickness, look, plan, pieces }, i) => {
    const cuts = [
      ...flights.filter(({ bottom, top }) => y > bottom && y <= top).map(({ footprint }) => footprint),
      ...floors
        .filter((later, j) => j > i && later.y === y && overlaps(later.plan, plan))
        .flatMap((later) => later.pieces),
    ];
    return pieces.flatMap((piece) => subtract(piece, cuts)).map((piece) => boxOver(piece, y - thickness, y, look));
  });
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
    const stated = entry.along ?? (marker && (sizeX >= sizeZ ? 'x' : 'z'));
    const along = cutOpening(walls, { at, along: stated, width, sill: 0, top: DOOR_HEIGHT }, path) ?? stated;
    if (!along)
      throw new SceneFault(path, 'no wall or room passes here. Move the door, or give "along" as "x" or "z".');
    return { id: entry.id, at, along, width, locked: entry.locked, open: entry.open };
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

function checkBoxes({ boxes }: LevelFile): void {
  boxes.forEach(({ min, max }, i) => {
    const axis = min.findIndex((low, j) => low >= max[j]);
    if (axis < 0) return;
    const found = `in ${'xyz'[axis]} they are ${min[axis]} and ${max[axis]}`;
    throw new SceneFault(['level', 'boxes', i], `"min" must be below "max" on every axis; ${found}.`);
  });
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
  checkBoxes(level);
  checkCount(level.props.reduce((sum, { count }) => sum + count, 0));
  const walls = collectWalls(level);
  const doors = hangDoors(level, walls, marked?.markers ?? []);
  cutWindowsAndGaps(level, walls);
  let steps = 0;
  const flights = level.stairs.map((stair, i) => {
    const flight = buildFlight(stair, ['level', 'stairs', i]);
    steps += flight.boxes.length;
    checkCount(steps);
    return flight;
  });
  const boxes = [
    ...level.boxes,
    ...boxesOfFloors(level, flights),
    ...walls.flatMap(boxesOfWall),
    ...flights.flatMap((flight) => flight.boxes),
    ...level.props.flatMap((prop, i) => boxesOfProp(prop, ['level', 'props', i])),
  ];
  if (boxes.length === 0 && !marked) {
    throw new SceneFault(['level'], 'there is nothing to stand on. Give it "floors", "rooms", "boxes" or a "mesh".');
  }
  checkCount(boxes.length);
  checkExtent(boxes);
  return marked ? { boxes, doors, mesh: marked.mesh } : { boxes, doors };
}

export function labelsOfRooms({ rooms }: LevelFile): ResolvedScene['labels'] {
  return rooms.flatMap(({ name, from, to, y }) =>
    name ? { text: name, at: [(from[0] + to[0]) / 2, y, (from[1] + to[1]) / 2] as const } : [],
  );
}
