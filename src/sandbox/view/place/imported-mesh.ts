import {
  Box3,
  BufferAttribute,
  BufferGeometry,
  Color,
  DoubleSide,
  Mesh,
  MeshDepthMaterial,
  type MeshLambertMaterial,
  type Ray,
  Raycaster,
  Triangle,
  Vector3,
} from 'three';
import type { TriangleMesh } from '../../../core/geometry.ts';
import type { Point } from '../../../core/vec3.ts';
import { tiledMaterial } from '../draw/materials.ts';
import { TO_SUN } from '../lighting.ts';
import { Ceiling } from './ceiling.ts';
import type { Ground } from './ground.ts';

const GROUND = new Color('#d8cfba');
const STEEP = new Color('#a3aec2');
/** The upward part of the normal of the steepest ground. */
const LEAST_FLATNESS = Math.SQRT1_2;

/** A user's mesh, with ground told from walls by slope, and cut down to a little above that ground. */
export class ImportedMesh extends Mesh<BufferGeometry, MeshLambertMaterial> {
  readonly bounds = new Box3();
  private readonly ceiling: Ceiling;
  private fitted: { ground: Ground; floor: number } | null = null;

  constructor({ positions, indices }: TriangleMesh) {
    super(new BufferGeometry(), tiledMaterial([2, 2], { joint: 0.15, grain: 0.06 }));
    this.material.setValues({ vertexColors: true, side: DoubleSide });
    this.castShadow = this.receiveShadow = true;

    const corners = new Float32Array(indices.length * 3);
    const colours = new Float32Array(indices.length * 3);
    const source = new BufferAttribute(positions, 3);
    const [triangle, normal] = [new Triangle(), new Vector3()];
    for (let i = 0; i < indices.length; i += 3) {
      const { a, b, c } = triangle.setFromAttributeAndIndices(source, indices[i], indices[i + 1], indices[i + 2]);
      const colour = Math.abs(triangle.getNormal(normal).y) >= LEAST_FLATNESS ? GROUND : STEEP;
      // Files wind their faces either way, and one that faces away from the sun would shade itself.
      (normal.dot(TO_SUN) < 0 ? [a, c, b] : [a, b, c]).forEach((corner, j) => {
        corner.toArray(corners, (i + j) * 3);
        colour.toArray(colours, (i + j) * 3);
      });
    }
    this.geometry.setAttribute('position', new BufferAttribute(corners, 3));
    this.geometry.setAttribute('color', new BufferAttribute(colours, 3));
    this.geometry.computeVertexNormals();
    this.ceiling = new Ceiling(this.bounds.setFromArray(corners));
    this.customDepthMaterial = new MeshDepthMaterial();
    for (const material of [this.material, this.customDepthMaterial]) this.ceiling.cut(material);
  }

  /** With no ground known, as in a trace, the cut is level. */
  cut(ground: Ground, floor: number): void {
    if (this.fitted?.ground === ground && this.fitted.floor === floor) return;
    this.fitted = { ground, floor };
    this.ceiling.fit(ground, floor);
  }

  shows(point: Point): boolean {
    return point[1] <= this.ceiling.heightAt(point);
  }

  cast(ray: Ray, shownOnly: boolean): Vector3 | undefined {
    const hits = new Raycaster(ray.origin, ray.direction).intersectObject(this);
    return hits.find(({ point }) => !shownOnly || this.shows(point.toArray()))?.point;
  }

  dispose(): void {
    for (const held of [this.geometry, this.material, this.customDepthMaterial, this.ceiling.texture]) held?.dispose();
  }
}
