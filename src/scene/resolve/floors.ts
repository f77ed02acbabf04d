import type { Box } from '../../core/geometry.ts';
import { type LevelFile, SLAB_THICKNESS } from '../schema/level.ts';
import { extentOf, planOf, rectangleOf, stripsOf } from './plans.ts';
import { boxAlong, overlaps, subtract } from './shapes.ts';
import type { Flight } from './stairs.ts';

/** The slabs of floors and rooms, less their holes, the wells of stairs, and what later slabs replace. */
export function boxesOfFloors(level: LevelFile, flights: Flight[]): Box[] {
  const floors = [
    ...level.floors.map((floor, i) => ({
      ...floor,
      plan: planOf(floor, floor.along, ['level', 'floors', i]),
      holes: floor.holes.map((hole, j) => planOf(hole, floor.along, ['level', 'floors', i, 'holes', j]).rectangle),
    })),
    ...level.rooms.flatMap(({ floor, ...room }, i) => {
      const plan = planOf(room, room.along, ['level', 'rooms', i]);
      return floor === 'none' ? [] : { y: room.y, thickness: SLAB_THICKNESS, look: floor, plan, holes: [] };
    }),
  ].map((floor) => ({ ...floor, pieces: subtract(floor.plan.rectangle, floor.holes), extent: extentOf(floor.plan) }));

  return floors.flatMap(({ y, thickness, look, plan: { line }, extent, pieces }, i) => {
    const wells = flights
      .filter(({ bottom, top }) => y > bottom && y <= top)
      .map(({ footprint }) => ({ footprint, square: rectangleOf(footprint, line) }))
      .flatMap(({ footprint, square }) => (square ? [square] : stripsOf(footprint, line)));
    // A slab at another angle only overlaps, and the sandbox draws the later one on top.
    const replaced = floors
      .filter((later, j) => j > i && later.y === y && overlaps(later.extent, extent))
      .flatMap((later) => later.pieces.map((rectangle) => rectangleOf({ line: later.plan.line, rectangle }, line)))
      .filter((rectangle) => rectangle !== undefined);
    const cuts = [...wells, ...replaced];
    return pieces
      .flatMap((piece) => subtract(piece, cuts))
      .map((piece) => boxAlong(line, piece, y - thickness, y, look));
  });
}
