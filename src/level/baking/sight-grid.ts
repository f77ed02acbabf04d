import type { Box } from '../../core/geometry.ts';
import { middleOfBox } from '../../core/turning.ts';
import { DOOR_HEIGHT } from '../../core/units.ts';
import { buildCellGrid, type CellGrid } from '../cell-grid.ts';
import { type Bounds, type Sight, TRIANGLE_STRIDE, TURN_STRIDE } from '../level.ts';
import { boundsOf, checkExtent } from '../limits.ts';
import { cross, dot } from '../vectors.ts';
import { doorBox, extentOf, type SolidSet, triangleSide } from './solids.ts';

const LEAF_THICKNESS = 0.06;
/** A leaf reaches this far into its frame and floor, so that rounding leaves no slit beside it. */
const LEAF_OVERLAP = 1e-6;
/** Solids are listed in cells that they come this near, so that rounding in the walk cannot skip one. */
const MARGIN = 1e-6;
const CELLS_A_BOX = 8;
const CELLS_A_TRIANGLE = 24;
const MAX_CELLS = 4_000_000;
const MAX_LISTINGS = 30_000_000;
/** A cell with more triangles than this gets a finer grid of its own, if it is this many of the finest cells wide. */
const CROWDED = 64;
const LEAST_DIVISIONS = 4;
const FINEST_CELL = 0.25;
const FINER_CELLS_A_TRIANGLE = 4;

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
  let size = FINEST_CELL;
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

/** A turned box is grown by the margin, since rounding would otherwise open a crack where two meet. */
function turnsOf(boxes: Box[]): Float64Array {
  const turns = new Float64Array(boxes.some(({ along }) => along) ? boxes.length * TURN_STRIDE : 0);
  boxes.forEach((box, i) => {
    const { min, max, along } = box;
    if (!along) return;
    const halves = [0, 2].map((axis) => (max[axis] - min[axis] + MARGIN) / 2);
    turns.set([...middleOfBox(box), ...along, ...halves], i * TURN_STRIDE);
  });
  return turns;
}

type Solids = Pick<Sight, 'turns' | 'triangles' | 'finerGrids'> & { boxCount: number; extents: Float64Array };

/** Whether a solid, and not just its bounds, reaches the cube with this centre. */
function touches(
  { turns, triangles, boxCount }: Solids,
  solid: number,
  half: number,
  x: number,
  y: number,
  z: number,
): boolean {
  if (solid < boxCount) {
    if (turns.length === 0 || turns[solid * TURN_STRIDE + 4] === 0) return true;
    const [middleX, middleZ, cos, sin, halfLength, halfWidth] = turns.subarray(solid * TURN_STRIDE);
    const spread = half * (Math.abs(cos) + Math.abs(sin));
    const along = Math.abs((x - middleX) * cos + (z - middleZ) * sin);
    return along <= halfLength + spread && Math.abs((z - middleZ) * cos - (x - middleX) * sin) <= halfWidth + spread;
  }
  const at = (solid - boxCount) * TRIANGLE_STRIDE;
  const offset = (row: number): number =>
    triangles[row] * x + triangles[row + 1] * y + triangles[row + 2] * z - triangles[row + 3];
  const spread = (row: number): number =>
    half * (Math.abs(triangles[row]) + Math.abs(triangles[row + 1]) + Math.abs(triangles[row + 2]));
  if (Math.abs(offset(at)) >= spread(at)) return false;
  const leastU = offset(at + 4) - spread(at + 4);
  const leastV = offset(at + 8) - spread(at + 8);
  return offset(at + 4) >= -spread(at + 4) && offset(at + 8) >= -spread(at + 8) && leastU + leastV <= 1;
}

/** A grid of these solids, as far as they lie within `region`. */
function buildGrid(solids: Solids, members: Int32Array, wantedCells: number, region?: Bounds): CellGrid {
  const extents = new Float64Array(members.length * 6);
  for (let side = 0; side < extents.length; side++) {
    const value = solids.extents[members[Math.floor(side / 6)] * 6 + (side % 6)];
    extents[side] = region ? Math.max(region.min[side % 3], Math.min(value, region.max[side % 3])) : value;
  }
  const bounds = boundsOf(extents);
  const cellSize = chooseCellSize(bounds, extents, wantedCells);
  const half = cellSize / 2 + MARGIN;
  const grid = buildCellGrid(bounds, cellSize, extents, (item, x, y, z) =>
    touches(solids, members[item], half, x, y, z),
  );
  grid.items = grid.items.map((item) =>
    members[item] < solids.boxCount ? members[item] : ~(members[item] - solids.boxCount),
  );
  // Triangles that all meet in one place stay crowded however finely they are divided.
  const isWorthRefining = !region || cellSize * LEAST_DIVISIONS <= region.max[0] - region.min[0];
  return isWorthRefining && cellSize >= FINEST_CELL * LEAST_DIVISIONS ? refine(solids, grid) : grid;
}

/** One cell size cannot suit both a wide level and a finely made thing in it, so crowded cells are divided again. */
function refine(solids: Solids, grid: CellGrid): CellGrid {
  const { minX, minY, minZ, cellSize, countX, countZ, start, items } = grid;
  const refined = { ...grid, start: new Int32Array(start.length), items: new Int32Array(items.length) };
  for (let cell = 0; cell + 1 < start.length; cell++) {
    let listed = items.subarray(start[cell], start[cell + 1]);
    const triangles = listed.length > CROWDED ? listed.filter((item) => item < 0) : [];
    if (triangles.length > CROWDED) {
      const [x, y, z] = [cell % countX, Math.floor(cell / countX / countZ), Math.floor(cell / countX) % countZ];
      const corner = (cells: number, margin: number): Bounds['min'] => [
        minX + (x + cells) * cellSize + margin,
        minY + (y + cells) * cellSize + margin,
        minZ + (z + cells) * cellSize + margin,
      ];
      const members = Int32Array.from(triangles, (item) => ~item + solids.boxCount);
      const region = { min: corner(0, -MARGIN), max: corner(1, MARGIN) };
      const finer = buildGrid(solids, members, members.length * FINER_CELLS_A_TRIANGLE, region);
      const index = solids.triangles.length / TRIANGLE_STRIDE + solids.finerGrids.push(finer) - 1;
      listed = Int32Array.of(...listed.filter((item) => item >= 0), ~index);
    }
    refined.items.set(listed, refined.start[cell]);
    refined.start[cell + 1] = refined.start[cell] + listed.length;
  }
  return { ...refined, items: refined.items.slice(0, refined.start.at(-1)) };
}

export function buildSight(set: SolidSet): Sight {
  const { doors, obstacles, triangleCount } = set;
  const leaves = doors.map((door) => doorBox(door, LEAF_OVERLAP, LEAF_THICKNESS / 2, [-LEAF_OVERLAP, DOOR_HEIGHT]));
  const barriers = [...leaves, ...obstacles];
  const barrierExtents = barriers.flatMap(extentOf);
  checkExtent(
    'The level with its doors and obstacles',
    boundsOf([...barrierExtents, ...set.bounds.min, ...set.bounds.max]),
  );
  const extents = new Float64Array(barrierExtents.length + set.extents.length);
  extents.set(barrierExtents);
  extents.set(set.extents, barrierExtents.length);
  const boxCount = barriers.length + set.boxes.length;
  const boxes = extents.slice(0, boxCount * 6);
  for (let i = 0; i < extents.length; i++) extents[i] += i % 6 < 3 ? -MARGIN : MARGIN;

  const parts = { turns: turnsOf([...barriers, ...set.boxes]), triangles: trianglePlanes(set), finerGrids: [] };
  const everything = Int32Array.from({ length: boxCount + triangleCount }, (_, solid) => solid);
  const wantedCells = boxCount * CELLS_A_BOX + triangleCount * CELLS_A_TRIANGLE;
  const grid = buildGrid({ ...parts, boxCount, extents }, everything, wantedCells);
  const glass = Uint8Array.from([...doors.map(() => false), ...obstacles.map(({ glass }) => glass)], Number);
  return { boxes, doorCount: doors.length, barrierCount: barriers.length, glass, ...parts, grid };
}
