import { InputError } from '../../core/errors.ts';
import type { Box, Doorway, ObstacleShape, TriangleMesh } from '../../core/geometry.ts';
import { boundsOfBox, boxAround } from '../../core/turning.ts';
import type { Point } from '../../core/vec3.ts';
import type { Shapes } from '../geometry.ts';
import type { Bounds } from '../level.ts';
import { boundsOf, checkTriangleCount } from '../limits.ts';
import { cross } from '../vectors.ts';

/** Checked geometry in flat arrays. Solids are numbered boxes first, then triangles. */
export interface SolidSet {
  boxes: Box[];
  triangleCount: number;
  /** Min x, y, z and max x, y, z of each solid's bounds. */
  extents: Float64Array;
  /** Nine numbers a triangle. */
  corners: Float64Array;
  /** Three numbers a triangle, of length twice its area. */
  normals: Float64Array;
  doors: Doorway[];
  obstacles: ObstacleShape[];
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

export function extentOf(box: Box): number[] {
  const { min, max } = boundsOfBox(box);
  return [...min, ...max];
}

function checkBox({ min, max, along }: Box, subject: string): void {
  if (min.some((low, axis) => low > max[axis])) throw new InputError(`${subject} has a min greater than its max.`);
  if (along && !(Math.abs(along[0] * along[0] + along[1] * along[1] - 1) < 1e-9)) {
    throw new InputError(`${subject} has an "along" that is not of length 1.`);
  }
}

export function gatherSolids({ boxes, mesh, doors, obstacles }: Shapes): SolidSet {
  const corners = mesh ? triangleCorners(mesh) : new Float64Array();
  const triangleCount = corners.length / 9;
  if (boxes.length + triangleCount === 0) throw new InputError('The level is empty: give it boxes or a mesh.');
  const extents = new Float64Array((boxes.length + triangleCount) * 6);
  boxes.forEach((box, i) => {
    checkBox(box, `Box ${i}`);
    extents.set(extentOf(box), i * 6);
  });
  for (const obstacle of obstacles) checkBox(obstacle, `Obstacle "${obstacle.id}"`);
  const normals = new Float64Array(triangleCount * 3);
  for (let triangle = 0; triangle < triangleCount; triangle++) {
    const { min, max } = boundsOf(corners.subarray(triangle * 9, triangle * 9 + 9));
    extents.set(min, (boxes.length + triangle) * 6);
    extents.set(max, (boxes.length + triangle) * 6 + 3);
    normals.set(cross(triangleSide(corners, triangle, 1), triangleSide(corners, triangle, 2)), triangle * 3);
  }
  const bounds = boundsOf(extents);
  return { boxes, triangleCount, extents, corners, normals, doors, obstacles, bounds };
}

/** A door's width plus `beside` at each end, `depth` each way across its wall, and a range of heights. */
export function doorBox({ at, along, width }: Doorway, beside: number, depth: number, heights: number[]): Box {
  return boxAround(
    [at[0], at[2]],
    along,
    [2 * (width / 2 + beside), 2 * depth],
    at[1] + heights[0],
    at[1] + heights[1],
  );
}
