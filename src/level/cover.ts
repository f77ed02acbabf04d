import type { Vec3 } from '../core/vec3.ts';
import { cellAt } from './cell-grid.ts';
import type { Level } from './level.ts';

/** Writes the cover points within `radius` metres into `out`, as many as fit, and returns how many it wrote. */
export function coverNear({ cover }: Level, centre: Vec3, radius: number, out: Int32Array): number {
  const { x, y, z } = cover;
  const { minX, minZ, cellSize, countX, countZ, start, items } = cover.grid;
  const firstColumn = cellAt((centre.x - radius - minX) / cellSize, countX);
  const lastColumn = cellAt((centre.x + radius - minX) / cellSize, countX);
  const lastRow = cellAt((centre.z + radius - minZ) / cellSize, countZ);
  let count = 0;
  for (let row = cellAt((centre.z - radius - minZ) / cellSize, countZ); row <= lastRow; row++) {
    const end = start[row * countX + lastColumn + 1];
    for (let slot = start[row * countX + firstColumn]; slot < end && count < out.length; slot++) {
      const point = items[slot];
      const dx = x[point] - centre.x;
      const dy = y[point] - centre.y;
      const dz = z[point] - centre.z;
      if (dx * dx + dy * dy + dz * dz <= radius * radius) out[count++] = point;
    }
  }
  return count;
}
