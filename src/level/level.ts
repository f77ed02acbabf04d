import type { Doorway } from '../core/geometry.ts';
import type { Point } from '../core/vec3.ts';
import type { CellGrid } from './cell-grid.ts';

export interface Bounds {
  min: Point;
  max: Point;
}

/** Numbers an edge in `NavMesh.edges`: start x and z, end x and z, outward unit normal x and z. */
export const EDGE_STRIDE = 6;

/** Convex polygons on which an agent's centre may stand. Neighbours share whole edges. */
export interface NavMesh {
  polygonCount: number;
  /** Polygon p owns edges firstEdge[p] up to firstEdge[p + 1], each with the polygon on its left in the x, z plane. */
  firstEdge: Int32Array;
  /** The door whose doorway a polygon lies in, or -1. */
  door: Int32Array;
  /** Equal for polygons that are connected with every door open. */
  island: Int32Array;
  /** Square metres. */
  area: Float64Array;
  /** The range of a polygon's floor; one exact height where it is level. */
  lowY: Float64Array;
  highY: Float64Array;
  edges: Float64Array;
  /** The polygon beyond an edge, and the same edge as that polygon owns it; -1 at a wall. */
  neighbour: Int32Array;
  twin: Int32Array;
  /** The door that must be open to leave by an edge, or -1. */
  gate: Int32Array;
  grid: CellGrid;
}

/** Numbers a triangle in `Sight.triangles`: its plane, then the two planes that give barycentric coordinates. */
export const TRIANGLE_STRIDE = 12;

/** Everything opaque. The grid lists a box by its index, and a triangle by the bitwise complement of its index. */
export interface Sight {
  /** Min x, y, z and max x, y, z. Door leaves come first, so that box i is door i. */
  boxes: Float64Array;
  doorCount: number;
  triangles: Float64Array;
  grid: CellGrid;
}

export interface Cover {
  count: number;
  x: Float64Array;
  y: Float64Array;
  z: Float64Array;
  polygon: Int32Array;
  /** Unit length, toward the obstacle. */
  normalX: Float64Array;
  normalZ: Float64Array;
  /** 1 hides a crouched agent, who stands to fire over it; 0 hides a standing one. */
  low: Uint8Array;
  /** Where to stand to fire: the point itself if low, a step round the corner if high. */
  peekX: Float64Array;
  peekZ: Float64Array;
  grid: CellGrid;
}

/** A baked level: read-only plain data, shared by any number of worlds. */
export interface Level {
  /** The `levelKey` of the geometry that it was baked from. */
  key: string;
  nav: NavMesh;
  sight: Sight;
  cover: Cover;
  doors: Doorway[];
  bounds: Bounds;
}

/** The parts of a level that sight and movement need, which the bake has before the rest. */
export type Solids = Pick<Level, 'sight'>;
export type Ground = Pick<Level, 'sight' | 'nav'>;

export function nextEdge(nav: NavMesh, polygon: number, edge: number): number {
  return edge + 1 < nav.firstEdge[polygon + 1] ? edge + 1 : nav.firstEdge[polygon];
}

export function previousEdge(nav: NavMesh, polygon: number, edge: number): number {
  return (edge > nav.firstEdge[polygon] ? edge : nav.firstEdge[polygon + 1]) - 1;
}
