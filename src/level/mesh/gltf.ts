import { type Document, type Node, Primitive } from '@gltf-transform/core';
import type { Visibility } from '@gltf-transform/extensions';
import { InputError } from '../../core/errors.ts';
import { checkTriangleCount } from '../limits.ts';
import { readDocument } from './gltf-document.ts';
import { copiesOf, transform } from './gltf-pose.ts';
import { isMarkerName } from './markers.ts';
import type { Part, ReadFile } from './part.ts';

/** The vertices at the corners of a primitive's triangles, in threes. Points and lines have none. */
function cornersOf(primitive: Primitive): number[] {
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
  return order.flatMap((_, i) => (i < 2 ? [] : completedBy(i))).map((i) => order[i]);
}

function flatten(file: string, document: Document): Part[] {
  const root = document.getRoot();
  const scenery: Part = { name: '', corners: [] };
  const parts = [scenery];
  let triangleCount = 0;

  function visit(node: Node, parentPart: Part, isParentShown: boolean): void {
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
    const isShown = isParentShown && (node.getExtension<Visibility>('KHR_node_visibility')?.getVisible() ?? true);
    // A marker is often hidden so that the game does not draw it.
    const primitives = isShown || part !== scenery ? (node.getMesh()?.listPrimitives() ?? []) : [];
    const corners = primitives.flatMap((primitive) => cornersOf(primitive).map((vertex) => ({ primitive, vertex })));
    const copies = copiesOf(node);
    triangleCount += (corners.length / 3) * copies.length;
    checkTriangleCount(file, triangleCount);
    copies.forEach(({ isInsideOut, place }, copy) => {
      // Each instance of a marker marks a thing of its own.
      const owner: Part = copy > 0 && isMarkerName(name) && corners.length > 0 ? { name, corners: [] } : part;
      if (owner !== part) parts.push(owner);
      for (const { primitive, vertex } of isInsideOut ? corners.toReversed() : corners)
        owner.corners.push(...place(primitive, vertex));
    });
    for (const child of node.listChildren()) visit(child, part, isShown);
  }

  for (const node of (root.getDefaultScene() ?? root.listScenes()[0])?.listChildren() ?? []) visit(node, scenery, true);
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
