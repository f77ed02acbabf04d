import type { Heading, Point } from './vec3.ts';

/** The ending of a mesh file's name, which is its format. */
export const MESH_FILE = /\.(glb|gltf|obj)$/i;

/** How the sandbox draws a box. Every box is solid and opaque, whatever its look. */
export const LOOKS = [
  'floor',
  'marble',
  'carpet',
  'plush',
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
  'table',
  'slots',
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
  /** The id of the item that unlocks it. Then it cannot be picked. */
  key?: string;
  /** Seconds to unlock it, if it has a time of its own. */
  lockTime?: number;
}

/** What a bake knows of an obstacle. */
export interface ObstacleShape extends Box {
  id: string;
  /** It stops feet, shots and sound, but not eyes. */
  glass: boolean;
}

/** A box that can come and go in a run. Nobody stands on one. */
export interface Obstacle extends ObstacleShape {
  /** Whether it is there at the start. */
  present: boolean;
  /** The damage that destroys it. Without any, nothing does. */
  health?: number;
}

export const LINK_KINDS = ['ladder', 'drop', 'mantle'] as const;
export type LinkKind = (typeof LINK_KINDS)[number];
export const FINDABLE_LINK_KINDS = ['drop', 'mantle'] as const;

/** A way between two places on the ground that is not a walk. A drop goes only from `from` to `to`. */
export interface Link {
  id: string;
  kind: LinkKind;
  from: Point;
  to: Point;
}

export interface TriangleMesh {
  positions: Float32Array;
  indices: Uint32Array;
}

export interface LevelGeometry {
  boxes: Box[];
  mesh?: TriangleMesh;
  doors: Door[];
  obstacles?: Obstacle[];
  links?: Link[];
  /** The kinds of link that the bake adds wherever they fit. */
  findLinks?: (typeof FINDABLE_LINK_KINDS)[number][];
}
