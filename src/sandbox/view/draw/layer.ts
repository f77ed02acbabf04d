import { Color, DynamicDrawUsage, Group, InstancedBufferAttribute, InstancedMesh, type Material, Matrix4 } from 'three';
import type { Model } from './model.ts';
import { SHAPES, type Shape, type ShapeKind } from './shapes.ts';

const FIRST_CAPACITY = 256;
const dimmed = new Color();
const product = new Matrix4();

interface LayerOptions {
  order?: number;
  /** Replaces each shape's own material, and casts no shadow. */
  material?: () => Material;
}

/** A list of models that is written anew between `begin` and `end`, and drawn with one call for each shape. */
export class Layer extends Group {
  private readonly meshes = new Map<Shape, InstancedMesh>();
  private readonly options: LayerOptions;

  constructor(options: LayerOptions = {}) {
    super();
    this.options = options;
  }

  begin(): void {
    for (const mesh of this.meshes.values()) mesh.count = 0;
  }

  put(shape: Shape, colour: Color, matrix: Matrix4): void {
    let mesh = this.meshes.get(shape);
    if (!mesh || mesh.count === mesh.instanceMatrix.count) mesh = this.grow(shape, mesh);
    mesh.setMatrixAt(mesh.count, matrix);
    mesh.setColorAt(mesh.count++, colour);
  }

  draw(model: Model, place: Matrix4, brightness = 1): void {
    for (const { shape, colour, matrix } of model) {
      this.put(shape, dimmed.copy(colour).multiplyScalar(brightness), product.multiplyMatrices(place, matrix));
    }
  }

  end(): void {
    for (const mesh of this.meshes.values()) {
      mesh.visible = mesh.count > 0;
      for (const attribute of [mesh.instanceMatrix, mesh.instanceColor as InstancedBufferAttribute]) {
        attribute.clearUpdateRanges();
        attribute.addUpdateRange(0, mesh.count * attribute.itemSize);
        attribute.needsUpdate = true;
      }
    }
  }

  private grow(shape: Shape, full?: InstancedMesh): InstancedMesh {
    const kind: ShapeKind = SHAPES[shape];
    const capacity = full ? full.count * 2 : FIRST_CAPACITY;
    const material = full?.material ?? (this.options.material ?? kind.material)();
    const mesh = new InstancedMesh(full?.geometry ?? kind.geometry(), material, capacity);
    mesh.instanceColor = new InstancedBufferAttribute(new Float32Array(capacity * 3), 3).setUsage(DynamicDrawUsage);
    mesh.instanceMatrix.setUsage(DynamicDrawUsage);
    mesh.count = full?.count ?? 0;
    mesh.frustumCulled = false;
    mesh.renderOrder = this.options.order ?? 0;
    mesh.receiveShadow = !this.options.material;
    mesh.castShadow = mesh.receiveShadow && kind.casts === true;
    if (full) {
      mesh.instanceMatrix.set(full.instanceMatrix.array);
      mesh.instanceColor.set((full.instanceColor as InstancedBufferAttribute).array);
      full.removeFromParent().dispose();
    }
    this.meshes.set(shape, mesh);
    this.add(mesh);
    return mesh;
  }
}
