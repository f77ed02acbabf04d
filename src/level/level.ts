import type { Doorway, Link, ObstacleShape } from '../core/geometry.ts';
import type { Point } from '../core/vec3.ts';
import type { CellGrid } from './cell-grid.ts';

export interface Bounds {
  min: Point;
  max: Point;
}

/**
 * Which barriers are out of the way, in a world or in what a team believes of it. The barriers are the level's doors and
 * then its obstacles: 1 is an open door or an absent obstacle. Null has them all out of the way.
 */
export type Open = Uint8Array | null;

/** Numbers an edge in `NavMesh.edges`: start x and z, end x and z, outward unit normal x and z. */
export const EDGE_STRIDE = 6;

/** Convex polygons on which an agent's centre may stand. Neighbours share whole edges. */
export interface NavMesh {
  polygonCount: number;
  /** Polygon p owns edges firstEdge[p] up to firstEdge[p + 1], each with the polygon on its left in the x, z plane. */
  firstEdge: Int32Array;
  /** The door whose doorway a polygon lies in, or -1. */
  door: Int32Array;
  /** The gate of the obstacles that leave no room to stand on a polygon, or -1. */
  blocker: Int32Array;
  /** Equal for polygons that are connected with no barrier in the way, taking every link both ways. */
  island: Int32Array;
  /** The same with no links. */
  walkIsland: Int32Array;
  /** Square metres. */
  area: Float64Array;
  /** The range of a polygon's floor; one exact height where it is level. */
  lowY: Float64Array;
  highY: Float64Array;
  edges: Float64Array;
  /** The polygon beyond an edge, and the same edge as that polygon owns it; -1 at a wall. */
  neighbour: Int32Array;
  twin: Int32Array;
  /** The gate that must be open to leave by an edge, or -1. */
  gate: Int32Array;
  /**
   * A gate is one or more barriers, and is open when all of them are. Gate g has gateBarriers[firstBarrier[g]] up to
   * gateBarriers[firstBarrier[g + 1]]. The first gates are the barriers themselves, one each and in order.
   */
  firstBarrier: Int32Array;
  gateBarriers: Int32Array;
  grid: CellGrid;
}

/** Numbers a triangle in `Sight.triangles`: its plane, then the two planes that give barycentric coordinates. */
export const TRIANGLE_STRIDE = 12;

/** Numbers a box in `Sight.turns`: its middle, the heading of its length, and half its length and width. */
export const TURN_STRIDE = 6;

/**
 * Everything solid. A grid lists a box by its index, and a triangle by the bitwise complement of its index. The indices
 * after the last triangle's stand for the finer grids.
 */
export interface Sight {
  /** Min x, y, z and max x, y, z, of its bounds if it is turned. Barriers come first, so that box i is barrier i. */
  boxes: Float64Array;
  /** Zeros for a box that is not turned, and empty if none is. */
  turns: Float64Array;
  doorCount: number;
  barrierCount: number;
  /** 1 for each barrier that eyes see through. */
  glass: Uint8Array;
  triangles: Float64Array;
  grid: CellGrid;
  /** Each holds the triangles of one crowded cell. */
  finerGrids: CellGrid[];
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
  /** 1 if an obstacle is near enough to make or spoil the point. */
  nearObstacle: Uint8Array;
  grid: CellGrid;
}

/** A link with its ends moved onto the ground. */
export interface BakedLink extends Link {
  /** -1 for an end with no ground near it. No route takes such a link. */
  fromPolygon: number;
  toPolygon: number;
  /** The height at which feet cross: they go straight up to it, across, and straight down. */
  crest: number;
  /** Metres of that way. */
  length: number;
  /** The obstacles, as barriers, that stand on an end or across the way. */
  barriers: number[];
}

/** A baked level: read-only plain data, shared by any number of worlds. */
export interface Level {
  /** The `levelKey` of the geometry that it was baked from. */
  key: string;
  nav: NavMesh;
  sight: Sight;
  cover: Cover;
  doors: Doorway[];
  obstacles: ObstacleShape[];
  /** Those of the geometry, in its order, and then those that the bake found. */
  links: BakedLink[];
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
