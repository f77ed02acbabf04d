import {
  bakeLevel,
  createWorld,
  generateScene,
  loadScene,
  runToEnd,
  SHIPPED_NAMES,
  shippedSceneText,
} from '../../../src/index.ts';

/** Loads, bakes and plays one seed of each shipped scene and of a generated building. */
export async function endings() {
  const sources = [...(await Promise.all(SHIPPED_NAMES.map(shippedSceneText))), generateScene(3)];
  const scenes = await Promise.all(sources.map((source) => loadScene(source)));
  return scenes.map((scene) => {
    const { ticks, hash } = runToEnd(createWorld(scene, bakeLevel(scene.level), { seed: 7 }));
    return { scene: scene.name, ticks, hash };
  });
}
