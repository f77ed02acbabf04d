import type { Heading, Point } from './vec3.ts';

/** The ending of a mesh file's name, which is its format. */
export const MESH_FILE = /\.(glb|gltf|obj)$/i;

/** How the sandbox draws a box. Every box is solid and opaque, whatever its look. */
export const LOOKS = [
  'floor',
  'marble',
  'carpet',
  'street',
  'pavement',
  'wall',
  'steel',
  'stair',
  'parapet',
  'pillar',
  'counter',
  'desk',
  'shelf',
  'bench',
  'planter',
  'plinth',
  'crate',
  'car',
  'van',
] as const;
export type Look = (typeof LOOKS)[number];

/** The direction in which a wall runs: an axis, or a unit vector. */
export type Along = 'x' | 'z' | Heading;

export interface Box {
  min: Point;
  max: Point;
  /** Turns the box about its upright middle line until its x axis points this way. Of length 1. */
  along?: Heading;
  look?: Look;
}

export interface Doorway {
  id: string;
  /** The middle of the threshold. */
  at: Point;
  along: Along;
  width: number;
}

export interface Door extends Doorway {
  locked: boolean;
  /** Whether it starts open. */
  open: boolean;
}

export interface TriangleMesh {
  positions: Float32Array;
  indices: Uint32Array;
}

export interface LevelGeometry {
  boxes: Box[];
  mesh?: TriangleMesh;
  doors: Door[];
}
