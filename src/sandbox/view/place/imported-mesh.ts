import {
  Box3,
  BufferAttribute,
  BufferGeometry,
  Color,
  DoubleSide,
  Mesh,
  MeshLambertMaterial,
  Plane,
  type Ray,
  Raycaster,
  Triangle,
  Vector3,
} from 'three';
import type { TriangleMesh } from '../../../core/geometry.ts';

const GROUND = new Color('#cfc6b2');
const STEEP = new Color('#8d97a8');
/** The upward part of the normal of the steepest ground. */
const LEAST_FLATNESS = Math.SQRT1_2;

/** A user's mesh, with ground told from walls by slope. It is cut away above the action, on the camera's side. */
export class ImportedMesh extends Mesh<BufferGeometry, MeshLambertMaterial> {
  readonly bounds = new Box3();
  readonly surfaces: { y: number; area: number }[] = [];
  private readonly planes = [new Plane(), new Plane()];

  constructor({ positions, indices }: TriangleMesh) {
    super(new BufferGeometry(), new MeshLambertMaterial({ vertexColors: true, flatShading: true, side: DoubleSide }));
    Object.assign(this.material, { clippingPlanes: this.planes, clipIntersection: true, clipShadows: true });
    this.castShadow = this.receiveShadow = true;

    const corners = new Float32Array(indices.length * 3);
    const colours = new Float32Array(indices.length * 3);
    const source = new BufferAttribute(positions, 3);
    const [triangle, normal] = [new Triangle(), new Vector3()];
    for (let i = 0; i < indices.length; i += 3) {
      const { a, b, c } = triangle.setFromAttributeAndIndices(source, indices[i], indices[i + 1], indices[i + 2]);
      const flatness = Math.abs(triangle.getNormal(normal).y);
      if (flatness > 0.99) this.surfaces.push({ y: a.y, area: triangle.getArea() });
      [a, b, c].forEach((corner, j) => {
        corner.toArray(corners, (i + j) * 3);
        (flatness >= LEAST_FLATNESS ? GROUND : STEEP).toArray(colours, (i + j) * 3);
      });
    }
    this.geometry.setAttribute('position', new BufferAttribute(corners, 3));
    this.geometry.setAttribute('color', new BufferAttribute(colours, 3));
    this.geometry.computeVertexNormals();
    this.bounds.setFromArray(corners);
  }

  /** Removes what is both above `height` and short of `limit` in the direction `forward`. */
  cut(height: number, forward: Vector3, limit: Vector3): void {
    this.planes[0].setComponents(0, -1, 0, height);
    this.planes[1].setFromNormalAndCoplanarPoint(forward, limit);
  }

  cast(ray: Ray, shownOnly: boolean): Vector3 | undefined {
    const hits = new Raycaster(ray.origin, ray.direction).intersectObject(this);
    return hits.find(({ point }) => !shownOnly || this.planes.some((plane) => plane.distanceToPoint(point) >= 0))
      ?.point;
  }

  dispose(): void {
    this.geometry.dispose();
    this.material.dispose();
  }
}
