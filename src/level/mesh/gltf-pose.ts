import { MathUtils, type mat4, type Node, type Primitive, type Skin, type vec3, type vec4 } from '@gltf-transform/core';
import type { InstancedMesh } from '@gltf-transform/extensions';
import type { Point } from '../../core/vec3.ts';
import { cross, dot } from '../vectors.ts';

const IDENTITY: mat4 = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

/** Matrices to apply in turn. */
type Placement = mat4[];

/** One copy of a node's mesh as the file poses it. */
interface Copy {
  isInsideOut: boolean;
  /** Where a vertex is in the scene. */
  place(primitive: Primitive, vertex: number): Point;
}

export function transform(matrix: mat4, [x, y, z]: Point): Point {
  const row = (axis: number): number =>
    matrix[axis] * x + matrix[4 + axis] * y + matrix[8 + axis] * z + matrix[12 + axis];
  return [row(0), row(1), row(2)];
}

function apply(placement: Placement, point: Point): Point {
  return placement.reduce((moved, matrix) => transform(matrix, moved), point);
}

function isMirroring(placement: Placement): boolean {
  const mirrors = placement.filter(
    (matrix) => dot(cross(matrix.slice(0, 3), matrix.slice(4, 7)), matrix.slice(8, 11)) < 0,
  );
  return mirrors.length % 2 === 1;
}

function addScaled(sum: Point, point: Point, weight: number): Point {
  return [sum[0] + point[0] * weight, sum[1] + point[1] * weight, sum[2] + point[2] * weight];
}

/** A vertex with the node's morph targets, or else its mesh's, at the weights that the file sets. */
function morphed(node: Node, primitive: Primitive, vertex: number): Point {
  const position: Point = primitive.getAttribute('POSITION')?.getElement<vec3>(vertex, [0, 0, 0]) ?? [0, 0, 0];
  const weights = node.getWeights().length > 0 ? node.getWeights() : (node.getMesh()?.getWeights() ?? []);
  return weights.reduce((sum, weight, target) => {
    const offsets = weight === 0 ? null : primitive.listTargets()[target]?.getAttribute('POSITION');
    return offsets ? addScaled(sum, offsets.getElement<vec3>(vertex, [0, 0, 0]), weight) : sum;
  }, position);
}

/** A skinned mesh is placed by its joints alone: the specification has its own node's transform ignored. */
function skinnedCopy(node: Node, skin: Skin): Copy {
  const joints = skin
    .listJoints()
    .map(
      (joint, i): Placement => [
        skin.getInverseBindMatrices()?.getElement<mat4>(i, [...IDENTITY]) ?? IDENTITY,
        joint.getWorldMatrix(),
      ],
    );
  return {
    isInsideOut: isMirroring(joints[0]),
    place(primitive, vertex) {
      const position = morphed(node, primitive, vertex);
      let sum: Point = [0, 0, 0];
      let total = 0;
      for (let set = 0; primitive.getAttribute(`JOINTS_${set}`); set++) {
        const [indices, weights] = ['JOINTS', 'WEIGHTS'].map(
          (name) => primitive.getAttribute(`${name}_${set}`)?.getElement<number[]>(vertex, []) ?? [],
        );
        weights.forEach((weight, i) => {
          if (weight > 0) sum = addScaled(sum, apply(joints[indices[i]], position), weight);
          total += weight;
        });
      }
      return total > 0 ? addScaled([0, 0, 0], sum, 1 / total) : transform(node.getWorldMatrix(), position);
    },
  };
}

function placementsOf(node: Node): Placement[] {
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

export function copiesOf(node: Node): Copy[] {
  const skin = node.getSkin();
  if (skin) return [skinnedCopy(node, skin)];
  return placementsOf(node).map((placement) => ({
    isInsideOut: isMirroring(placement),
    place: (primitive, vertex) => apply(placement, morphed(node, primitive, vertex)),
  }));
}
