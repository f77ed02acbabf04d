import type { Box, Doorway } from '../../core/geometry.ts';
import { boxAround, normalOf } from '../../core/turning.ts';
import { AGENT_RADIUS } from '../../core/units.ts';
import type { Point } from '../../core/vec3.ts';
import { buildColumnGrid, type CellGrid } from '../cell-grid.ts';
import type { Bounds } from '../level.ts';
import { boundsOf, middleOf } from '../limits.ts';
import { FOOTING } from '../surface.ts';
import { traceInSlabs } from './slabs.ts';
import { extentOf, type SolidSet } from './solids.ts';
import { TileFrame } from './tile-frame.ts';
import { BORDER_CELLS, CELLS_A_METRE, TILE_CELLS, type TileContent, type TilePolygon } from './voxels.ts';

/** A walkable convex polygon, before it is joined to its neighbours. */
export interface Outline {
  /** x and z in whole cells from the middle of the level, with the polygon on the left; y roughly, in metres. */
  corners: Point[];
  lowY: number;
  highY: number;
  /** Twice the door's index, plus one on the far side of its leaf; -1 elsewhere. */
  doorway: number;
  /** The obstacles that leave no room to stand on it. */
  obstacles: number[];
}

/** Ground is walkable up to 45 degrees; a hair more, so that a ramp of exactly 45 survives rounding. */
const MAX_GRADIENT_SQUARED = 1.01;
/** Sine times cosine of the angle, about 6 degrees off an axis, from which a wall counts as diagonal. */
const MIN_DIAGONALITY = 0.1;

/** Twice the signed area, in x and z. */
export function doubleArea(corners: readonly Point[]): number {
  return corners.reduce((sum, [x, , z], i) => {
    const next = corners[(i + 1) % corners.length];
    return sum + x * next[2] - next[0] * z;
  }, 0);
}

/** The two halves of a doorway, which meet at the leaf. */
function doorwayHalves({ at, along, width }: Doorway): Box[] {
  const depth = AGENT_RADIUS - 0.001;
  const [normalX, normalZ] = normalOf(along);
  return [-depth / 2, depth / 2].map((ahead) => {
    const middle = [at[0] + ahead * normalX, at[2] + ahead * normalZ] as const;
    return boxAround(middle, along, [width + 2 * AGENT_RADIUS, depth], at[1] - 2 * FOOTING, at[1] + 2 * FOOTING);
  });
}

function isDiagonal(x: number, z: number): boolean {
  return Math.abs(x * z) > (x * x + z * z) * MIN_DIAGONALITY;
}

function gatherContent(
  solids: SolidSet,
  frame: TileFrame,
  present: Int32Array,
  doorways: Box[],
  obstacles: Box[],
): TileContent {
  const content: TileContent = {
    boxes: [],
    doorways: [],
    obstacles: [],
    corners: [],
    walkable: [],
    freeform: solids.triangleCount > 0,
    hasDiagonalWall: false,
  };
  const cellsOf = (box: Box): number[][] => {
    const cells = frame.toCells(box);
    if (box.along && cells.length > 0) {
      content.freeform = true;
      content.hasDiagonalWall ||= isDiagonal(...box.along);
    }
    return cells;
  };
  content.doorways = doorways.map(cellsOf);
  content.obstacles = obstacles.map(cellsOf);
  for (const solid of present) {
    const triangle = solid - solids.boxes.length;
    if (triangle < 0) {
      content.boxes.push(...cellsOf(solids.boxes[solid]));
      continue;
    }
    // Either face may be the floor: meshes often have it wound downward.
    const [x, y, z] = solids.normals.subarray(triangle * 3, triangle * 3 + 3);
    const isWalkable = y !== 0 && x * x + z * z <= y * y * MAX_GRADIENT_SQUARED;
    content.walkable.push(isWalkable);
    content.hasDiagonalWall ||= !isWalkable && isDiagonal(x, z);
    for (let i = 0; i < 9; i++) {
      // Snapping removes the noise of single precision, and the shift keeps faces off the boundaries of cells.
      const snapped = Math.round(frame.toLocal(solids.corners[triangle * 9 + i], i % 3) * 16) / 16;
      content.corners.push(snapped - frame.direction(i % 3) / 32);
    }
  }
  return content;
}

/** The exact height of the floor under an outline, if it is all one height. */
function levelHeight(solids: SolidSet, present: Int32Array, outline: Outline): number | undefined {
  const { extents } = solids;
  const middle = middleOf(solids.bounds);
  const { min, max } = boundsOf(outline.corners.flat());
  const [minX, maxX] = [min[0], max[0]].map((cells) => middle[0] + cells / CELLS_A_METRE);
  const [minZ, maxZ] = [min[2], max[2]].map((cells) => middle[2] + cells / CELLS_A_METRE);
  let lowest = Infinity;
  let highest = -Infinity;
  let covering = -Infinity;
  for (const solid of present) {
    const at = solid * 6;
    if (extents[at] >= maxX || extents[at + 3] <= minX || extents[at + 2] >= maxZ || extents[at + 5] <= minZ) continue;
    const isBox = solid < solids.boxes.length;
    if (!isBox && solids.normals[(solid - solids.boxes.length) * 3 + 1] === 0) continue;
    const top = extents[at + 4];
    const bottom = isBox ? top : extents[at + 1];
    if (top < outline.lowY - FOOTING || bottom > outline.highY + FOOTING) continue;
    lowest = Math.min(lowest, bottom);
    highest = Math.max(highest, top);
    const covers = extents[at] <= minX && extents[at + 3] >= maxX && extents[at + 2] <= minZ && extents[at + 5] >= maxZ;
    if (isBox && covers && !solids.boxes[solid].along) covering = Math.max(covering, top);
  }
  return lowest === highest || (lowest < highest && covering === highest) ? highest : undefined;
}

function binIntoTiles(bounds: Bounds, extents: Float64Array): CellGrid {
  const size = TILE_CELLS / CELLS_A_METRE;
  const border = (BORDER_CELLS + 1) / CELLS_A_METRE;
  const middle = middleOf(bounds);
  const [reachX, , reachZ] = middle.map((at, axis) => Math.max(1, Math.ceil((bounds.max[axis] - at) / size)) * size);
  const centred = extents.map((side, i) => side - middle[i % 3] + (i % 6 < 3 ? -border : border));
  return buildColumnGrid({ min: [-reachX, 0, -reachZ], max: [reachX, 0, reachZ] }, size, centred);
}

/** Traces the walkable ground a tile at a time, so that time and memory grow only with the area. */
export function bakeTiles(solids: SolidSet): Outline[] {
  const doorways = solids.doors.flatMap(doorwayHalves);
  const solidGrid = binIntoTiles(solids.bounds, solids.extents);
  const [doorwayGrid, obstacleGrid] = [doorways, solids.obstacles].map((boxes) =>
    binIntoTiles(solids.bounds, Float64Array.from(boxes.flatMap(extentOf))),
  );
  const { countX, countZ } = solidGrid;
  // Open ground, and the halves of a symmetric level, are the same tile many times.
  const traced = new Map<string, TilePolygon[]>();
  const outlines: Outline[] = [];
  for (let tile = 0; tile < countX * countZ; tile++) {
    const [present, halves, nearby] = [solidGrid, doorwayGrid, obstacleGrid].map(({ items, start }) =>
      items.subarray(start[tile], start[tile + 1]),
    );
    if (present.length === 0) continue;
    const frame = new TileFrame(solids.bounds, (tile % countX) - countX / 2, Math.floor(tile / countX) - countZ / 2);
    const content = gatherContent(
      solids,
      frame,
      present,
      Array.from(halves, (half) => doorways[half]),
      Array.from(nearby, (obstacle) => solids.obstacles[obstacle]),
    );
    const key =
      content.corners.length > 0 ? `tile ${tile}` : JSON.stringify({ ...content, boxes: content.boxes.toSorted() });
    const polygons = traced.get(key) ?? traceInSlabs(content);
    traced.set(key, polygons);
    for (const { corners, lowLayer, highLayer, doorway, obstacles } of polygons) {
      const outline: Outline = {
        corners: corners.map((corner) => frame.toCorner(corner)),
        lowY: frame.toHeight(lowLayer - 1),
        highY: frame.toHeight(highLayer),
        doorway: doorway < 0 ? -1 : halves[doorway],
        obstacles: obstacles.map((obstacle) => nearby[obstacle]),
      };
      if (!frame.isMirrored) outline.corners.reverse();
      if (doubleArea(outline.corners) <= 0) continue;
      const height = levelHeight(solids, present, outline);
      outlines.push(height === undefined ? outline : { ...outline, lowY: height, highY: height });
    }
  }
  return outlines;
}
