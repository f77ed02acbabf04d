import {
  addHeightfieldSpan,
  BuildContext,
  buildCompactHeightfield,
  buildContours,
  buildPolyMesh,
  buildRegionsMonotone,
  CONTOUR_REG_MASK,
  type CompactHeightfield,
  ContourBuildFlags,
  createHeightfield,
  DIR_OFFSETS,
  filterLowHangingWalkableObstacles,
  filterWalkableLowHeightSpans,
  getCon,
  type Heightfield,
  NOT_CONNECTED,
  NULL_AREA,
  rasterizeTriangles,
  WALKABLE_AREA,
} from 'navcat';
import { AGENT_HEIGHT, AGENT_RADIUS, STEP_HEIGHT } from '../../core/units.ts';

export const CELLS_A_METRE = 10;
export const LAYERS_A_METRE = 20;
export const TILE_CELLS = 80;
const RADIUS_CELLS = Math.round(AGENT_RADIUS * CELLS_A_METRE);
/** Cells of its neighbours that a tile sees, enough for both to agree on their seam. */
export const BORDER_CELLS = RADIUS_CELLS + 1;
export const FIELD_CELLS = TILE_CELLS + 2 * BORDER_CELLS;
const CLIMB_LAYERS = Math.round(STEP_HEIGHT * LAYERS_A_METRE);
const HEADROOM_LAYERS = Math.round(AGENT_HEIGHT * LAYERS_A_METRE);
/** No polygon climbs more than this, so one short ray from above it always finds its own floor. */
const BAND_LAYERS = 16;
/** Neighbouring bands need different area ids, and no more than that. */
const BAND_IDS = 4;
const MAX_CORNERS = 8;
/**
 * navcat keeps no height past 8,191 layers and joins no floors past a column's 63rd. A field this high, 109 m, has room
 * for neither.
 */
export const FIELD_LAYERS = 2176;

/** What stands in a tile, in cells and layers from the corner of its border. */
export interface TileContent {
  /** First x, y, z and last x, z cell; y runs from the underside to the top. */
  boxes: number[][];
  /** The boxes that make up each half of each doorway, and each obstacle. */
  doorways: number[][][];
  obstacles: number[][][];
  corners: number[];
  walkable: boolean[];
  /** Whether edges may run at any angle. Square boxes alone are traced exactly. */
  freeform: boolean;
  hasDiagonalWall: boolean;
}

export interface TilePolygon {
  /** x, layer and z, from the corner of the tile. */
  corners: number[][];
  lowLayer: number;
  highLayer: number;
  /** Index into `doorways`, or -1. */
  doorway: number;
  /** Indices into `obstacles` of those that leave no room to stand on it. */
  obstacles: number[];
}

function voxelise({ boxes, corners, walkable }: TileContent): Heightfield {
  const field = createHeightfield(FIELD_CELLS, FIELD_CELLS, [0, 0, 0, FIELD_CELLS, FIELD_LAYERS, FIELD_CELLS], 1, 1);
  const indices = Array.from({ length: corners.length / 3 }, (_, index) => index);
  const areas = walkable.map((isWalkable) => (isWalkable ? WALKABLE_AREA : NULL_AREA));
  rasterizeTriangles(BuildContext.create(), field, corners, indices, areas, 2);
  for (const [firstX, bottom, firstZ, lastX, top, lastZ] of boxes) {
    for (let z = firstZ; z <= lastZ; z++) {
      for (let x = firstX; x <= lastX; x++) addHeightfieldSpan(field, x, z, bottom, top, WALKABLE_AREA, 1);
    }
  }
  if (corners.length > 0) filterLowHangingWalkableObstacles(field, CLIMB_LAYERS);
  filterWalkableLowHeightSpans(field, HEADROOM_LAYERS);
  return field;
}

/** Visits the spans that stand in the cells of these boxes, with the range of layers of the box. */
function forEachSpanUnder(
  { cells }: CompactHeightfield,
  boxes: number[][],
  visit: (span: number, bottom: number, top: number) => void,
): void {
  for (const [firstX, bottom, firstZ, lastX, top, lastZ] of boxes) {
    for (let z = firstZ; z <= lastZ; z++) {
      for (let x = firstX; x <= lastX; x++) {
        const { index, count } = cells[x + z * FIELD_CELLS];
        for (let span = index; span < index + count; span++) visit(span, bottom, top);
      }
    }
  }
}

/** Gives 1 for each span that a centre may stand on, were these boxes there too. */
type Erode = (boxes: number[][]) => Uint8Array;

/**
 * Keeps centres a radius from walls and drops. navcat's erosion bevels corners to within 0.22 m of them; this one leaves
 * them square, or nearly so where a square would close diagonal doorways.
 */
function createErosion(field: CompactHeightfield, bevel: boolean): Erode {
  const { cells, spans, spanCount } = field;
  const neighbours = new Int32Array(spanCount * 4);
  for (let cell = 0; cell < cells.length; cell++) {
    for (let span = cells[cell].index, end = span + cells[cell].count; span < end; span++) {
      for (let direction = 0; direction < 4; direction++) {
        const link = getCon(spans[span], direction);
        const offset = DIR_OFFSETS[direction];
        neighbours[span * 4 + direction] =
          link === NOT_CONNECTED ? spanCount : cells[cell + offset[0] + offset[1] * FIELD_CELLS].index + link;
      }
    }
  }
  const shrink = (alive: Uint8Array, one: number, other: number): Uint8Array => {
    const left = new Uint8Array(spanCount + 1);
    for (let span = 0; span < spanCount; span++) {
      const at = span * 4;
      const first = alive[neighbours[at + one]] & alive[neighbours[at + one + 2]];
      left[span] = alive[span] & first & alive[neighbours[at + other]] & alive[neighbours[at + other + 2]];
    }
    return left;
  };
  return (boxes) => {
    let alive: Uint8Array = new Uint8Array(spanCount + 1).fill(1, 0, spanCount);
    forEachSpanUnder(field, boxes, (span, bottom, top) => {
      if (top > spans[span].y + CLIMB_LAYERS && bottom < spans[span].y + HEADROOM_LAYERS) alive[span] = 0;
    });
    for (let round = 0; round < RADIUS_CELLS; round++) {
      alive = bevel && round === 1 ? shrink(alive, 0, 1) : shrink(shrink(alive, 0, 0), 1, 1);
    }
    return alive;
  };
}

type Area = Pick<TilePolygon, 'doorway' | 'obstacles'>;

/**
 * Regions never cross a change of area id, so ids part the bands of height, the halves of doorways, and the ground that
 * each set of obstacles takes. Returns what each id stands for.
 */
function markAreas(field: CompactHeightfield, { doorways, obstacles, hasDiagonalWall }: TileContent): Area[] {
  const { spans, areas, spanCount } = field;
  const erode = createErosion(field, hasDiagonalWall);
  const standing = erode([]);
  const meanings = Array.from({ length: BAND_IDS + 1 }, (): Area => ({ doorway: -1, obstacles: [] }));
  for (let span = 0; span < spanCount; span++) {
    areas[span] = standing[span] ? 1 + (Math.floor(spans[span].y / BAND_LAYERS) % BAND_IDS) : NULL_AREA;
  }
  doorways.forEach((boxes, doorway) => {
    const id = meanings.push({ doorway, obstacles: [] }) - 1;
    forEachSpanUnder(field, boxes, (span, bottom, top) => {
      if (standing[span] && spans[span].y >= bottom && spans[span].y <= top) areas[span] = id;
    });
  });
  obstacles.forEach((boxes, obstacle) => {
    const left = erode(boxes);
    const idWithin: number[] = [];
    for (let span = 0; span < spanCount; span++) {
      if (!standing[span] || left[span]) continue;
      const before = meanings[areas[span]];
      idWithin[areas[span]] ??= meanings.push({ ...before, obstacles: [...before.obstacles, obstacle] }) - 1;
      areas[span] = idWithin[areas[span]];
    }
  });
  return meanings;
}

export function tracePolygons(content: TileContent): TilePolygon[] {
  const context = BuildContext.create();
  const field = buildCompactHeightfield(context, HEADROOM_LAYERS, CLIMB_LAYERS, voxelise(content));
  const meanings = markAreas(field, content);
  buildRegionsMonotone(context, field, BORDER_CELLS, 0, 0);
  const errorCells = content.freeform ? 1 : 0.01;
  const contours = buildContours(context, field, errorCells, 0, ContourBuildFlags.CONTOUR_TESS_WALL_EDGES);
  // Unflagged, vertices on the seam stay put, and so every polygon stays within one region.
  for (const { vertices } of contours.contours) {
    for (let at = 3; at < vertices.length; at += 4) vertices[at] &= CONTOUR_REG_MASK;
  }
  const { polys, vertices, regions, areas } = buildPolyMesh(context, contours, MAX_CORNERS);

  const lowest = new Int32Array(field.maxRegions + 1).fill(0xffff);
  const highest = new Int32Array(field.maxRegions + 1);
  for (const { region, y } of field.spans) {
    if (region > field.maxRegions) continue;
    lowest[region] = Math.min(lowest[region], y);
    highest[region] = Math.max(highest[region], y);
  }
  return regions.map((region, polygon) => ({
    corners: polys
      .slice(polygon * MAX_CORNERS, (polygon + 1) * MAX_CORNERS)
      .filter((vertex) => vertex >= 0)
      .map((vertex) => vertices.slice(vertex * 3, vertex * 3 + 3)),
    lowLayer: lowest[region],
    highLayer: highest[region],
    ...meanings[areas[polygon]],
  }));
}
