import { bakeLevel } from '../../../src/level/bake.ts';
import { readMesh } from '../../../src/level/mesh/read-mesh.ts';
import { saveLevel } from '../../../src/level/store.ts';

window.bakeFile = async (bytes) => {
  const { mesh } = await readMesh('level.glb', async () => Uint8Array.from(bytes));
  return [...saveLevel(bakeLevel(mesh))];
};
