import { type Flat, outOfFrame } from '../../core/turning.ts';
import type { Heading, Point } from '../../core/vec3.ts';
import { buildColumnGrid } from '../cell-grid.ts';
import { type Bounds, EDGE_STRIDE, type NavMesh } from '../level.ts';
import { boundsOf } from '../limits.ts';
import { labelConnected } from '../regions.ts';
import { Gates } from './gates.ts';
import type { SolidSet } from './solids.ts';
import { stitch } from './stitch.ts';
import { doubleArea, type Outline } from './tiles.ts';
import { CELLS_A_METRE } from './voxels.ts';

const LOOKUP_CELL_SIZE = 2;
const LOOKUP_MARGIN = 1e-6;

/** Where the voxels lay: the x axis of their frame, or null if it is the level's, and their origin in that frame. */
export interface VoxelFrame {
  grain: Heading | null;
  middle: Point;
}

function lookupExtent(corners: Flat[]): number[] {
  const { min, max }: Bounds = boundsOf(corners.flatMap(([x, z]) => [x, 0, z]));
  return [...min.map((low) => low - LOOKUP_MARGIN), ...max.map((high) => high + LOOKUP_MARGIN)];
}

/** Joins outlines and lays them out in flat arrays. Polygon i is outline i. */
export function buildNavMesh(outlines: Outline[], { grain, middle }: VoxelFrame, solids: SolidSet): NavMesh {
  const turn = (flat: Flat): Flat => (grain ? outOfFrame(grain, flat) : flat);
  const toMetres = ([x, , z]: Point): Flat => turn([middle[0] + x / CELLS_A_METRE, middle[2] + z / CELLS_A_METRE]);
  const gates = new Gates(solids.doors.length, solids.obstacles.length);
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
    edges.set([...toMetres(from), ...toMetres(to), ...turn([dz / length, -dx / length])], edge * EDGE_STRIDE);
    if (!twin) return;
    neighbour[edge] = twin.polygon;
    twins[edge] = indexOf.get(twin) ?? -1;
    gate[edge] = gates.between(outlines[polygon], outlines[twin.polygon]);
  });

  const blocker = Int32Array.from(outlines, (outline) => gates.over(outline));
  const island = labelConnected({ firstEdge, neighbour }, () => true);
  const extents = Float64Array.from(outlines.flatMap(({ corners }) => lookupExtent(corners.map(toMetres))));
  return {
    polygonCount: outlines.length,
    firstEdge,
    door: Int32Array.from(outlines, ({ doorway }) => doorway >> 1),
    blocker,
    island,
    walkIsland: island,
    area: Float64Array.from(outlines, ({ corners }) => doubleArea(corners) / (2 * CELLS_A_METRE * CELLS_A_METRE)),
    lowY: Float64Array.from(outlines, ({ lowY }) => lowY),
    highY: Float64Array.from(outlines, ({ highY }) => highY),
    edges,
    neighbour,
    twin: twins,
    gate,
    ...gates.layOut(),
    grid: buildColumnGrid(solids.bounds, LOOKUP_CELL_SIZE, extents),
  };
}
