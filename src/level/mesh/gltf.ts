import { type Document, MathUtils, type mat4, type Node, Primitive, type vec3, type vec4 } from '@gltf-transform/core';
import type { InstancedMesh } from '@gltf-transform/extensions';
import { InputError } from '../../core/errors.ts';
import type { Point } from '../../core/vec3.ts';
import { checkTriangleCount } from '../limits.ts';
import { cross, dot } from '../vectors.ts';
import { readDocument } from './gltf-document.ts';
import { isMarkerName } from './markers.ts';
import type { Part, ReadFile } from './part.ts';

function transform(matrix: mat4, [x, y, z]: Point): Point {
  const row = (axis: number): number =>
    matrix[axis] * x + matrix[4 + axis] * y + matrix[8 + axis] * z + matrix[12 + axis];
  return [row(0), row(1), row(2)];
}

function isMirroring(matrix: mat4): boolean {
  return dot(cross(matrix.slice(0, 3), matrix.slice(4, 7)), matrix.slice(8, 11)) < 0;
}

/** The corners of a primitive's triangles, in threes. Points and lines have none. */
function cornersOf(primitive: Primitive): Point[] {
  const positions = primitive.getAttribute('POSITION');
  if (!positions) return [];
  const order = Array.from<number>(primitive.getIndices()?.getArray() ?? Array(positions.getCount()).keys());
  if (order.some((vertex) => vertex >= positions.getCount())) throw new Error('an index names a missing vertex');
  const { TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN } = Primitive.Mode;
  const completedBy = (i: number): number[] => {
    const mode = primitive.getMode();
    if (mode === TRIANGLE_STRIP) return i % 2 ? [i - 1, i - 2, i] : [i - 2, i - 1, i];
    if (mode === TRIANGLE_FAN) return [0, i - 1, i];
    return mode === TRIANGLES && i % 3 === 2 ? [i - 2, i - 1, i] : [];
  };
  return order
    .flatMap((_, i) => (i < 2 ? [] : completedBy(i)))
    .map((i) => positions.getElement<vec3>(order[i], [0, 0, 0]));
}

/** For each copy of a node's mesh, the matrices that place it, innermost first. */
function placementsOf(node: Node): mat4[][] {
  const world = node.getWorldMatrix();
  const copies = node.getExtension<InstancedMesh>('EXT_mesh_gpu_instancing');
  if (!copies) return [[world]];
  return Array.from({ length: copies.listAttributes()[0].getCount() }, (_, i) => [
    MathUtils.compose(
      copies.getAttribute('TRANSLATION')?.getElement<vec3>(i, [0, 0, 0]) ?? [0, 0, 0],
      copies.getAttribute('ROTATION')?.getElement<vec4>(i, [0, 0, 0, 1]) ?? [0, 0, 0, 1],
      copies.getAttribute('SCALE')?.getElement<vec3>(i, [1, 1, 1]) ?? [1, 1, 1],
      [...world],
    ),
    world,
  ]);
}

function flatten(file: string, document: Document): Part[] {
  const root = document.getRoot();
  const scenery: Part = { name: '', corners: [] };
  const parts = [scenery];
  let triangleCount = 0;

  function visit(node: Node, parentPart: Part): void {
    let part = parentPart;
    const name = node.getName();
    // Exporters often give a node's mesh a child node of the same name.
    if (isMarkerName(name) && name !== part.name) {
      const matrix = node.getWorldMatrix();
      part = {
        name,
        corners: [],
        pose: { origin: transform(matrix, [0, 0, 0]), xAxis: [matrix[0], matrix[1], matrix[2]] },
      };
      parts.push(part);
    }
    const corners = node.getMesh()?.listPrimitives().flatMap(cornersOf) ?? [];
    const placements = placementsOf(node);
    triangleCount += (corners.length / 3) * placements.length;
    checkTriangleCount(file, triangleCount);
    for (const matrices of placements) {
      const isInsideOut = matrices.filter(isMirroring).length % 2 === 1;
      for (const corner of isInsideOut ? corners.toReversed() : corners) {
        part.corners.push(...matrices.reduce((point, matrix) => transform(matrix, point), corner));
      }
    }
    for (const child of node.listChildren()) visit(child, part);
  }

  for (const node of (root.getDefaultScene() ?? root.listScenes()[0])?.listChildren() ?? []) visit(node, scenery);
  return parts;
}

export async function readGltf(file: string, bytes: Uint8Array, read: ReadFile): Promise<Part[]> {
  try {
    return flatten(file, await readDocument(file, bytes, read));
  } catch (error) {
    if (error instanceof InputError) throw error;
    // The reader trusts the file, so a missing part shows only as a fault of its own code.
    const tripped = error instanceof TypeError || error instanceof RangeError;
    const explained = error instanceof Error && !tripped && !error.message.includes('[object ');
    const reason = explained ? error.message : 'a part of it is missing, out of range or of the wrong kind';
    throw new InputError(`${file} cannot be read as glTF 2.0 (${reason}). Export it again.`, { cause: error });
  }
}
