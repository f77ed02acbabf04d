import type { Door, Doorway, LevelGeometry, TriangleMesh } from '../core/geometry.ts';

/** A host may hand in plain arrays. They get the precision that a scene gives them, so both bake the same level. */
function typedMesh({ positions, indices }: TriangleMesh): TriangleMesh {
  return { positions: positions instanceof Float32Array ? positions : Float32Array.from(positions), indices };
}

/** The one form of the several that `bakeLevel` and `levelKey` accept. */
export function completeGeometry(input: Partial<LevelGeometry> | TriangleMesh): LevelGeometry {
  const { boxes = [], doors = [], mesh }: Partial<LevelGeometry> = 'positions' in input ? { mesh: input } : input;
  return { boxes, doors, mesh: mesh && typedMesh(mesh) };
}

/** What a bake knows of a door. Whether it is open or locked belongs to a world. */
export function doorwayOf({ id, at, along, width }: Door): Doorway {
  return { id, at, along, width };
}
