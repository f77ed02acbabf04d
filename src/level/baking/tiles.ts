import type { Door } from '../../core/geometry.ts';
import { AGENT_RADIUS } from '../../core/units.ts';
import type { Point } from '../../core/vec3.ts';
import { buildColumnGrid, type CellGrid } from '../cell-grid.ts';
import type { Bounds } from '../level.ts';
import { boundsOf } from '../limits.ts';
import { FOOTING } from '../surface.ts';
import { doorExtent, type SolidSet } from './solids.ts';
import {
  BORDER_CELLS,
  CELLS_A_METRE,
  FIELD_CELLS,
  LAYERS_A_METRE,
  TILE_CELLS,
  type TileContent,
  type TilePolygon,
  tracePolygons,
} from './voxels.ts';

/** A walkable convex polygon, before it is joined to its neighbours. */
export interface Outline {
  /** x and z in whole cells from the middle of the level, with the polygon on the left; y roughly, in metres. */
  corners: Point[];
  lowY: number;
  highY: number;
  /** Twice the door's index, plus one on the far side of its leaf; -1 elsewhere. */
  doorway: number;
}

/** Cells and layers by which a coordinate may miss a boundary and count as on it. */
const SLACK = 1e-3;
/** Ground is walkable up to 45 degrees; a hair more, so that a ramp of exactly 45 survives rounding. */
const MAX_GRADIENT_SQUARED = 1.01;
/** Sine times cosine of the angle, about 6 degrees off an axis, from which a wall counts as diagonal. */
const MIN_DIAGONALITY = 0.1;
/** Layers under the lowest solid. An odd number keeps floors at round heights off the edges of height bands. */
const BASE_LAYERS = 5;

export function middleOf({ min, max }: Bounds): Point {
  return [(min[0] + max[0]) / 2, (min[1] + max[1]) / 2, (min[2] + max[2]) / 2];
}

/** Twice the signed area, in x and z. */
export function doubleArea(corners: readonly Point[]): number {
  return corners.reduce((sum, [x, , z], i) => {
    const next = corners[(i + 1) % corners.length];
    return sum + x * next[2] - next[0] * z;
  }, 0);
}

/**
 * A tile's own coordinates. They count away from the middle of the level, so that the two halves of a symmetric level
 * are the same input to navcat and come out as exact mirror images.
 */
class TileFrame {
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

  /** The cells whose centres an extent covers, and at least the one that it lies in. */
  toCells(extent: ArrayLike<number>): number[] {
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

/** The two halves of a doorway, which meet at the leaf. */
function doorwayExtents(door: Door): number[][] {
  const whole = doorExtent(door, AGENT_RADIUS, AGENT_RADIUS - 0.001, [-2 * FOOTING, 2 * FOOTING]);
  const across = door.along === 'x' ? 2 : 0;
  return [whole.with(across + 3, door.at[across]), whole.with(across, door.at[across])];
}

function gatherContent(solids: SolidSet, frame: TileFrame, present: Int32Array, doorways: number[][]): TileContent {
  const content: TileContent = {
    boxes: [],
    doorways: doorways.map((extent) => frame.toCells(extent)),
    corners: [],
    walkable: [],
    freeform: solids.triangleCount > 0,
    hasDiagonalWall: false,
  };
  for (const solid of present) {
    const triangle = solid - solids.boxCount;
    if (triangle < 0) {
      content.boxes.push(frame.toCells(solids.extents.subarray(solid * 6, solid * 6 + 6)));
      continue;
    }
    // Either face may be the floor: meshes often have it wound downward.
    const [x, y, z] = solids.normals.subarray(triangle * 3, triangle * 3 + 3);
    const isWalkable = y !== 0 && x * x + z * z <= y * y * MAX_GRADIENT_SQUARED;
    content.walkable.push(isWalkable);
    content.hasDiagonalWall ||= !isWalkable && Math.abs(x * z) > (x * x + z * z) * MIN_DIAGONALITY;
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
    const isBox = solid < solids.boxCount;
    if (!isBox && solids.normals[(solid - solids.boxCount) * 3 + 1] === 0) continue;
    const top = extents[at + 4];
    const bottom = isBox ? top : extents[at + 1];
    if (top < outline.lowY - FOOTING || bottom > outline.highY + FOOTING) continue;
    lowest = Math.min(lowest, bottom);
    highest = Math.max(highest, top);
    const covers = extents[at] <= minX && extents[at + 3] >= maxX && extents[at + 2] <= minZ && extents[at + 5] >= maxZ;
    if (isBox && covers) covering = Math.max(covering, top);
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
  const doorways = solids.doors.flatMap(doorwayExtents);
  const solidGrid = binIntoTiles(solids.bounds, solids.extents);
  const doorwayGrid = binIntoTiles(solids.bounds, Float64Array.from(doorways.flat()));
  const { countX, countZ } = solidGrid;
  // Open ground, and the halves of a symmetric level, are the same tile many times.
  const traced = new Map<string, TilePolygon[]>();
  const outlines: Outline[] = [];
  for (let tile = 0; tile < countX * countZ; tile++) {
    const [present, halves] = [solidGrid, doorwayGrid].map(({ items, start }) =>
      items.subarray(start[tile], start[tile + 1]),
    );
    if (present.length === 0) continue;
    const frame = new TileFrame(solids.bounds, (tile % countX) - countX / 2, Math.floor(tile / countX) - countZ / 2);
    const content = gatherContent(
      solids,
      frame,
      present,
      Array.from(halves, (half) => doorways[half]),
    );
    const key = content.corners.length > 0 ? `tile ${tile}` : `${content.boxes.toSorted()}/${content.doorways}`;
    const polygons = traced.get(key) ?? tracePolygons(content);
    traced.set(key, polygons);
    for (const { corners, lowLayer, highLayer, doorway } of polygons) {
      const outline: Outline = {
        corners: corners.map((corner) => frame.toCorner(corner)),
        lowY: frame.toHeight(lowLayer - 1),
        highY: frame.toHeight(highLayer),
        doorway: doorway < 0 ? -1 : halves[doorway],
      };
      if (!frame.isMirrored) outline.corners.reverse();
      if (doubleArea(outline.corners) <= 0) continue;
      const height = levelHeight(solids, present, outline);
      outlines.push(height === undefined ? outline : { ...outline, lowY: height, highY: height });
    }
  }
  return outlines;
}
