import { InputError } from '../../core/errors.ts';
import type { Door, LevelGeometry, TriangleMesh } from '../../core/geometry.ts';
import type { Point } from '../../core/vec3.ts';
import type { Bounds } from '../level.ts';
import { boundsOf, checkExtent, checkTriangleCount } from '../limits.ts';
import { cross } from '../vectors.ts';

/** Checked geometry in flat arrays. Solids are numbered boxes first, then triangles. */
export interface SolidSet {
  boxCount: number;
  triangleCount: number;
  /** Min x, y, z and max x, y, z of each solid. */
  extents: Float64Array;
  /** Nine numbers a triangle. */
  corners: Float64Array;
  /** Three numbers a triangle, of length twice its area. */
  normals: Float64Array;
  doors: Door[];
  bounds: Bounds;
}

/** From a triangle's first corner to its second or third. */
export function triangleSide(corners: Float64Array, triangle: number, corner: 1 | 2): Point {
  const from = triangle * 9;
  const to = from + corner * 3;
  return [corners[to] - corners[from], corners[to + 1] - corners[from + 1], corners[to + 2] - corners[from + 2]];
}

function triangleCorners({ positions, indices }: TriangleMesh): Float64Array {
  checkTriangleCount('The mesh', indices.length / 3);
  if (indices.length % 3 !== 0) throw new InputError(`The mesh has ${indices.length} indices, not three a triangle.`);
  const corners = new Float64Array(indices.length * 3);
  indices.forEach((vertex, i) => {
    if (positions[vertex * 3 + 2] === undefined) {
      throw new InputError(`Index ${i} of the mesh names vertex ${vertex}, but it has ${positions.length / 3}.`);
    }
    for (let axis = 0; axis < 3; axis++) corners[i * 3 + axis] = positions[vertex * 3 + axis];
  });
  return corners;
}

export function gatherSolids({ boxes, mesh, doors }: LevelGeometry): SolidSet {
  const corners = mesh ? triangleCorners(mesh) : new Float64Array();
  const triangleCount = corners.length / 9;
  if (boxes.length + triangleCount === 0) throw new InputError('The level is empty: give it boxes or a mesh.');
  const extents = new Float64Array((boxes.length + triangleCount) * 6);
  boxes.forEach(({ min, max }, box) => {
    if (min.some((low, axis) => low > max[axis])) throw new InputError(`Box ${box} has a min greater than its max.`);
    extents.set([...min, ...max], box * 6);
  });
  const normals = new Float64Array(triangleCount * 3);
  for (let triangle = 0; triangle < triangleCount; triangle++) {
    const { min, max } = boundsOf(corners.subarray(triangle * 9, triangle * 9 + 9));
    extents.set(min, (boxes.length + triangle) * 6);
    extents.set(max, (boxes.length + triangle) * 6 + 3);
    normals.set(cross(triangleSide(corners, triangle, 1), triangleSide(corners, triangle, 2)), triangle * 3);
  }
  const bounds = boundsOf(extents);
  checkExtent('The level', bounds);
  return { boxCount: boxes.length, triangleCount, extents, corners, normals, doors, bounds };
}

/** A door's extent: its width plus `beside` at each end, `depth` each way across its wall, and a range of heights. */
export function doorExtent({ at, along, width }: Door, beside: number, depth: number, heights: number[]): number[] {
  const [halfX, halfZ] = along === 'x' ? [width / 2 + beside, depth] : [depth, width / 2 + beside];
  return [at[0] - halfX, at[1] + heights[0], at[2] - halfZ, at[0] + halfX, at[1] + heights[1], at[2] + halfZ];
}
