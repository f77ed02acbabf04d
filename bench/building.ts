import { bakeLevel } from '../src/level/bake.ts';
import type { Level } from '../src/level/level.ts';
import { generateScene } from '../src/scene/generate/index.ts';
import { loadScene, type Scene } from '../src/scene/index.ts';

export async function loadAndBake(input: string | object): Promise<{ scene: Scene; level: Level }> {
  const scene = await loadScene(input);
  return { scene, level: bakeLevel(scene.level) };
}

/** Eight against eight in a generated building of 60 x 40 m and two storeys. */
export function loadBuilding(): Promise<{ scene: Scene; level: Level }> {
  return loadAndBake(generateScene(1, { width: 60, depth: 40, storeys: 2, kind: 'skirmish', teamSize: 8 }));
}
