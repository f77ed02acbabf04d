import { buildColumnGrid } from '../cell-grid.ts';
import { type Bounds, EDGE_STRIDE, type NavMesh } from '../level.ts';
import { boundsOf } from '../limits.ts';
import { labelConnected } from '../regions.ts';
import { stitch } from './stitch.ts';
import { doubleArea, middleOf, type Outline } from './tiles.ts';
import { CELLS_A_METRE } from './voxels.ts';

const LOOKUP_CELL_SIZE = 2;
const LOOKUP_MARGIN = 1e-6;

/** Joins outlines and lays them out in flat arrays. Polygon i is outline i. */
export function buildNavMesh(outlines: Outline[], bounds: Bounds): NavMesh {
  const middle = middleOf(bounds);
  const toMetres = (cells: number, axis: number): number => middle[axis] + cells / CELLS_A_METRE;
  const pieces = stitch(outlines);
  const indexOf = new Map(pieces.map((piece, edge) => [piece, edge]));
  const firstEdge = new Int32Array(outlines.length + 1);
  const edges = new Float64Array(pieces.length * EDGE_STRIDE);
  const neighbour = new Int32Array(pieces.length).fill(-1);
  const twins = neighbour.slice();
  const gate = neighbour.slice();
  pieces.forEach(({ polygon, from, to, twin }, edge) => {
    firstEdge[polygon + 1] = edge + 1;
    const dx = to[0] - from[0];
    const dz = to[2] - from[2];
    const length = Math.sqrt(dx * dx + dz * dz);
    const ends = [toMetres(from[0], 0), toMetres(from[2], 2), toMetres(to[0], 0), toMetres(to[2], 2)];
    edges.set([...ends, dz / length, -dx / length], edge * EDGE_STRIDE);
    if (!twin) return;
    neighbour[edge] = twin.polygon;
    twins[edge] = indexOf.get(twin) ?? -1;
    const { doorway } = outlines[twin.polygon];
    if (doorway !== outlines[polygon].doorway) gate[edge] = doorway >> 1;
  });

  const extents = new Float64Array(outlines.length * 6);
  outlines.forEach(({ corners }, polygon) => {
    const { min, max } = boundsOf(corners.flat());
    extents.set(
      min.map((cells, axis) => toMetres(cells, axis) - LOOKUP_MARGIN),
      polygon * 6,
    );
    extents.set(
      max.map((cells, axis) => toMetres(cells, axis) + LOOKUP_MARGIN),
      polygon * 6 + 3,
    );
  });
  return {
    polygonCount: outlines.length,
    firstEdge,
    door: Int32Array.from(outlines, ({ doorway }) => doorway >> 1),
    island: labelConnected({ firstEdge, neighbour }, () => true),
    area: Float64Array.from(outlines, ({ corners }) => doubleArea(corners) / (2 * CELLS_A_METRE * CELLS_A_METRE)),
    lowY: Float64Array.from(outlines, ({ lowY }) => lowY),
    highY: Float64Array.from(outlines, ({ highY }) => highY),
    edges,
    neighbour,
    twin: twins,
    gate,
    grid: buildColumnGrid(bounds, LOOKUP_CELL_SIZE, extents),
  };
}
