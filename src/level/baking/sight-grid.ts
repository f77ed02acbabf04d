import { DOOR_HEIGHT } from '../../core/units.ts';
import { buildCellGrid } from '../cell-grid.ts';
import { type Bounds, type Sight, TRIANGLE_STRIDE } from '../level.ts';
import { boundsOf, checkExtent } from '../limits.ts';
import { cross, dot } from '../vectors.ts';
import { doorExtent, type SolidSet, triangleSide } from './solids.ts';

const LEAF_THICKNESS = 0.06;
/** A leaf reaches this far into its frame and floor, so that rounding leaves no slit beside it. */
const LEAF_OVERLAP = 1e-6;
/** Solids are listed in cells that they come this near, so that rounding in the walk cannot skip one. */
const MARGIN = 1e-6;
const CELLS_A_BOX = 8;
const CELLS_A_TRIANGLE = 24;
const MAX_CELLS = 4_000_000;
const MAX_LISTINGS = 30_000_000;

/** The finest cells that stay within the budgets for cells and for listings. */
function chooseCellSize(bounds: Bounds, extents: Float64Array, wantedCells: number): number {
  const cellsSpanned = (sides: ArrayLike<number>, size: number): number => {
    let total = 0;
    for (let at = 0; at < sides.length; at += 6) {
      const along = (axis: number): number => Math.floor((sides[at + 3 + axis] - sides[at + axis]) / size) + 1;
      total += along(0) * along(1) * along(2);
    }
    return total;
  };
  let size = 0.25;
  while (cellsSpanned([...bounds.min, ...bounds.max], size) > Math.min(wantedCells, MAX_CELLS)) size *= 1.1;
  while (cellsSpanned(extents, size) > Math.max(MAX_LISTINGS, extents.length)) size *= 1.5;
  return size;
}

function trianglePlanes({ corners, normals, triangleCount }: SolidSet): Float64Array {
  const planes = new Float64Array(triangleCount * TRIANGLE_STRIDE);
  for (let triangle = 0; triangle < triangleCount; triangle++) {
    const normal = normals.subarray(triangle * 3, triangle * 3 + 3);
    const squared = dot(normal, normal);
    // A triangle of no area keeps a plane of zeros, which no ray meets.
    if (squared === 0) continue;
    const origin = corners.subarray(triangle * 9, triangle * 9 + 3);
    const u = cross(triangleSide(corners, triangle, 2), normal).map((part) => part / squared);
    const v = cross(normal, triangleSide(corners, triangle, 1)).map((part) => part / squared);
    [normal, u, v].forEach((direction, row) => {
      planes.set(direction, triangle * TRIANGLE_STRIDE + row * 4);
      planes[triangle * TRIANGLE_STRIDE + row * 4 + 3] = dot(direction, origin);
    });
  }
  return planes;
}

export function buildSight(solids: SolidSet): Sight {
  const { doors } = solids;
  const leaves = doors.flatMap((door) =>
    doorExtent(door, LEAF_OVERLAP, LEAF_THICKNESS / 2, [-LEAF_OVERLAP, DOOR_HEIGHT]),
  );
  const extents = new Float64Array(leaves.length + solids.extents.length);
  extents.set(leaves);
  extents.set(solids.extents, leaves.length);
  const boxCount = doors.length + solids.boxCount;
  const boxes = extents.slice(0, boxCount * 6);
  for (let i = 0; i < extents.length; i++) extents[i] += i % 6 < 3 ? -MARGIN : MARGIN;

  const bounds = boundsOf(extents);
  checkExtent('The level with its doors', boundsOf([...leaves, ...solids.bounds.min, ...solids.bounds.max]));
  const cellSize = chooseCellSize(bounds, extents, boxCount * CELLS_A_BOX + solids.triangleCount * CELLS_A_TRIANGLE);
  const triangles = trianglePlanes(solids);
  const half = cellSize / 2 + MARGIN;
  const grid = buildCellGrid(bounds, cellSize, extents, (item, x, y, z) => {
    if (item < boxCount) return true;
    const at = (item - boxCount) * TRIANGLE_STRIDE;
    const offset = (row: number): number =>
      triangles[row] * x + triangles[row + 1] * y + triangles[row + 2] * z - triangles[row + 3];
    const spread = (row: number): number =>
      half * (Math.abs(triangles[row]) + Math.abs(triangles[row + 1]) + Math.abs(triangles[row + 2]));
    if (Math.abs(offset(at)) >= spread(at)) return false;
    const leastU = offset(at + 4) - spread(at + 4);
    const leastV = offset(at + 8) - spread(at + 8);
    return offset(at + 4) >= -spread(at + 4) && offset(at + 8) >= -spread(at + 8) && leastU + leastV <= 1;
  });
  grid.items = grid.items.map((item) => (item < boxCount ? item : ~(item - boxCount)));
  return { boxes, doorCount: doors.length, triangles, grid };
}
