import type { LevelGeometry, TriangleMesh } from '../core/geometry.ts';

/** The one form of the several that `bakeLevel` and `levelKey` accept. */
export function completeGeometry(input: Partial<LevelGeometry> | TriangleMesh): LevelGeometry {
  if ('positions' in input) return { boxes: [], doors: [], mesh: input };
  return { boxes: input.boxes ?? [], doors: input.doors ?? [], mesh: input.mesh };
}
