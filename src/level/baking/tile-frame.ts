import type { Box } from '../../core/geometry.ts';
import { middleOfBox } from '../../core/turning.ts';
import type { Point } from '../../core/vec3.ts';
import type { Bounds } from '../level.ts';
import { middleOf } from '../limits.ts';
import { extentOf } from './solids.ts';
import { BORDER_CELLS, CELLS_A_METRE, FIELD_CELLS, LAYERS_A_METRE, TILE_CELLS } from './voxels.ts';

/** Cells and layers by which a coordinate may miss a boundary and count as on it. */
const SLACK = 1e-3;
/** The same for a turned box, whose corners are written rounded: no cell may fall between two that are meant to meet. */
const TURNED_SLACK = 0.05;
/** Layers under the lowest solid. An odd number keeps floors at round heights off the edges of height bands. */
const BASE_LAYERS = 5;

/**
 * A tile's own coordinates. They count away from the middle of the level, so that the two halves of a symmetric level
 * are the same input to navcat and come out as exact mirror images.
 */
export class TileFrame {
  private readonly middle: Point;
  private readonly floor: number;
  private readonly tile: Point;
  readonly isMirrored: boolean;

  constructor(bounds: Bounds, tileX: number, tileZ: number) {
    this.middle = middleOf(bounds);
    this.floor = bounds.min[1];
    this.tile = [tileX, 0, tileZ];
    this.isMirrored = tileX < 0 !== tileZ < 0;
  }

  toLocal(value: number, axis: number): number {
    if (axis === 1) return (value - this.floor) * LAYERS_A_METRE + BASE_LAYERS;
    const cells = (value - this.middle[axis]) * CELLS_A_METRE - this.tile[axis] * TILE_CELLS;
    return BORDER_CELLS + (this.tile[axis] < 0 ? TILE_CELLS - cells : cells);
  }

  /** -1 on an axis that runs against the level's. */
  direction(axis: number): number {
    return this.tile[axis] < 0 ? -1 : 1;
  }

  toHeight(layer: number): number {
    return (layer - BASE_LAYERS) / LAYERS_A_METRE + this.floor;
  }

  toCorner([x, layer, z]: number[]): Point {
    const toCells = (local: number, tile: number): number =>
      tile * TILE_CELLS + (tile < 0 ? TILE_CELLS - local : local);
    return [toCells(x, this.tile[0]), this.toHeight(layer), toCells(z, this.tile[2])];
  }

  /** The cells that a box covers, as boxes of cells: one, or one for each row if it is turned. */
  toCells(box: Box): number[][] {
    const whole = this.squareCells(extentOf(box));
    const { min, max, along } = box;
    if (!along) return [whole];
    const [middleX, middleZ] = middleOfBox(box).map((value, i) => this.toLocal(value, 2 * i));
    const [cos, sin] = along.map((value, i) => value * this.direction(2 * i));
    // No thinner than a cell, or a wall would fall between the cells' centres.
    const [halfLength, halfWidth] = [0, 2].map(
      (axis) => Math.max(1, (max[axis] - min[axis]) * CELLS_A_METRE) / 2 + TURNED_SLACK,
    );
    const rows: number[][] = [];
    for (let z = whole[2]; z <= whole[5]; z++) {
      const dz = z + 0.5 - middleZ;
      const covers = (x: number): boolean => {
        const dx = x + 0.5 - middleX;
        return Math.abs(dx * cos + dz * sin) <= halfLength && Math.abs(dz * cos - dx * sin) <= halfWidth;
      };
      let [first, last] = [whole[0], whole[3]];
      while (first <= last && !covers(first)) first++;
      while (last > first && !covers(last)) last--;
      if (first <= last) rows.push([first, whole[1], z, last, whole[4], z]);
    }
    return rows;
  }

  /** The cells whose centres an extent covers, and at least the one that it lies in. */
  private squareCells(extent: ArrayLike<number>): number[] {
    const [[firstX, lastX], [firstZ, lastZ]] = [0, 2].map((axis) => {
      const ends = [this.toLocal(extent[axis], axis), this.toLocal(extent[axis + 3], axis)];
      const middle = (ends[0] + ends[1]) / 2;
      const first = Math.min(Math.floor(middle - SLACK), Math.ceil(Math.min(...ends) - 0.5 - SLACK));
      const last = Math.max(Math.floor(middle + SLACK), Math.floor(Math.max(...ends) - 0.5 + SLACK));
      return [Math.max(first, 0), Math.min(last, FIELD_CELLS - 1)];
    });
    const top = Math.ceil(this.toLocal(extent[4], 1) - SLACK);
    return [firstX, Math.min(top - 1, Math.floor(this.toLocal(extent[1], 1) + SLACK)), firstZ, lastX, top, lastZ];
  }
}
