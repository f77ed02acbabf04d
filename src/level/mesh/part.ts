import type { Point } from '../../core/vec3.ts';

export type ReadFile = (relativePath: string) => Promise<Uint8Array>;

/** A named piece of a file, in the file's own units and axes with every transform applied. */
export interface Part {
  name: string;
  /** Nine numbers a triangle. */
  corners: number[];
  /** Where a node with no triangles is, and which way its x axis points. */
  pose?: { origin: Point; xAxis: Point };
}
