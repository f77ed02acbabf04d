import type { Point } from '../core/vec3.ts';

/** Items binned into cubes. Cell (x, y, z) has index (y * countZ + z) * countX + x. */
export interface CellGrid {
  minX: number;
  minY: number;
  minZ: number;
  cellSize: number;
  countX: number;
  countY: number;
  countZ: number;
  /** Cell c holds items[start[c]] up to items[start[c + 1]]. */
  start: Int32Array;
  items: Int32Array;
}

/** Decides whether an item really reaches the cell with this centre, where its extent alone is too generous. */
type Touches = (item: number, x: number, y: number, z: number) => boolean;

/** The cell along one axis that holds a position measured in cells, clamped to the grid. */
export function cellAt(position: number, count: number): number {
  return position <= 0 ? 0 : position >= count ? count - 1 : position | 0;
}

/** `extents` has min x, y, z and max x, y, z for each item. Bounds of no height give a grid of one layer. */
export function buildCellGrid(
  { min, max }: { min: Point; max: Point },
  cellSize: number,
  extents: Float64Array,
  touches?: Touches,
): CellGrid {
  const counts = min.map((low, axis) => Math.max(1, Math.ceil((max[axis] - low) / cellSize)));
  const [countX, countY, countZ] = counts;
  const cellOf = (item: number, side: number): number =>
    cellAt((extents[item * 6 + side] - min[side % 3]) / cellSize, counts[side % 3]);
  const middle = (axis: number, cell: number): number => min[axis] + (cell + 0.5) * cellSize;

  function forEachPlacement(visit: (cell: number, item: number) => void): void {
    for (let item = extents.length / 6 - 1; item >= 0; item--) {
      for (let y = cellOf(item, 1), lastY = cellOf(item, 4); y <= lastY; y++) {
        for (let z = cellOf(item, 2), lastZ = cellOf(item, 5); z <= lastZ; z++) {
          for (let x = cellOf(item, 0), lastX = cellOf(item, 3); x <= lastX; x++) {
            if (touches && !touches(item, middle(0, x), middle(1, y), middle(2, z))) continue;
            visit((y * countZ + z) * countX + x, item);
          }
        }
      }
    }
  }

  const start = new Int32Array(countX * countY * countZ + 1);
  forEachPlacement((cell) => start[cell]++);
  for (let cell = 1; cell < start.length; cell++) start[cell] += start[cell - 1];
  const items = new Int32Array(start[start.length - 1]);
  forEachPlacement((cell, item) => {
    items[--start[cell]] = item;
  });
  return { minX: min[0], minY: min[1], minZ: min[2], cellSize, countX, countY, countZ, start, items };
}

/** A grid of columns, for items that are looked up by x and z alone. */
export function buildColumnGrid(
  { min, max }: { min: Point; max: Point },
  size: number,
  extents: Float64Array,
): CellGrid {
  return buildCellGrid({ min, max: [max[0], min[1], max[2]] }, size, extents);
}
