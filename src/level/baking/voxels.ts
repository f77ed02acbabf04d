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

/** What stands in a tile, in cells and layers from the corner of its border. */
export interface TileContent {
  /** First x, y, z and last x, z cell; y runs from the underside to the top. */
  boxes: number[][];
  /** As `boxes`, for each half of each doorway. */
  doorways: number[][];
  corners: number[];
  walkable: boolean[];
  /** Whether edges may run at any angle. Boxes alone are traced exactly. */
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
}

function voxelise({ boxes, corners, walkable }: TileContent): Heightfield {
  const field = createHeightfield(FIELD_CELLS, FIELD_CELLS, [0, 0, 0, FIELD_CELLS, 0xffff, FIELD_CELLS], 1, 1);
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

/**
 * Keeps centres a radius from walls and drops. navcat's erosion bevels corners to within 0.22 m of them; this one leaves
 * them square, or nearly so where a square would close diagonal doorways.
 */
function erode({ cells, spans, areas, spanCount }: CompactHeightfield, bevel: boolean): void {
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
  let alive = new Uint8Array(spanCount + 1).fill(1, 0, spanCount);
  let spare = new Uint8Array(spanCount + 1);
  const shrink = (one: number, other: number): void => {
    for (let span = 0; span < spanCount; span++) {
      const at = span * 4;
      const first = alive[neighbours[at + one]] & alive[neighbours[at + one + 2]];
      spare[span] = alive[span] & first & alive[neighbours[at + other]] & alive[neighbours[at + other + 2]];
    }
    [alive, spare] = [spare, alive];
  };
  for (let round = 0; round < RADIUS_CELLS; round++) {
    if (bevel && round === 1) shrink(0, 1);
    else for (const axis of [0, 1]) shrink(axis, axis);
  }
  for (let span = 0; span < spanCount; span++) if (!alive[span]) areas[span] = NULL_AREA;
}

/** Regions never cross a change of area id, so ids part the bands of height and the halves of doorways. */
function markAreas({ cells, spans, areas, spanCount }: CompactHeightfield, doorways: number[][]): void {
  const bandId = (span: number): number => 1 + (Math.floor(spans[span].y / BAND_LAYERS) % BAND_IDS);
  for (let span = 0; span < spanCount; span++) if (areas[span] !== NULL_AREA) areas[span] = bandId(span);
  doorways.forEach(([firstX, bottom, firstZ, lastX, top, lastZ], doorway) => {
    for (let z = firstZ; z <= lastZ; z++) {
      for (let x = firstX; x <= lastX; x++) {
        const { index, count } = cells[x + z * FIELD_CELLS];
        for (let span = index; span < index + count; span++) {
          const isInside = areas[span] !== NULL_AREA && spans[span].y >= bottom && spans[span].y <= top;
          if (isInside) areas[span] = BAND_IDS + 1 + doorway;
        }
      }
    }
  });
}

export function tracePolygons(content: TileContent): TilePolygon[] {
  const context = BuildContext.create();
  const field = buildCompactHeightfield(context, HEADROOM_LAYERS, CLIMB_LAYERS, voxelise(content));
  erode(field, content.hasDiagonalWall);
  markAreas(field, content.doorways);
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
    doorway: Math.max(-1, areas[polygon] - BAND_IDS - 1),
  }));
}
