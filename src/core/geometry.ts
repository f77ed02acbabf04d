import type { Point } from './vec3.ts';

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

export interface Box {
  min: Point;
  max: Point;
  look?: Look;
}

export interface Doorway {
  id: string;
  /** The middle of the threshold. */
  at: Point;
  /** The axis that the wall runs on. */
  along: 'x' | 'z';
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
