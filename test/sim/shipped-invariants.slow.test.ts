import { expect, test } from 'vitest';
import { watch } from '../../soak/watch.ts';
import { bakeLevel } from '../../src/level/bake.ts';
import { loadScene } from '../../src/scene/index.ts';
import { SHIPPED_NAMES, shippedSceneText } from '../../src/scene/shipped.ts';
import { createWorld, isOver, resetWorld } from '../../src/sim/index.ts';
import { turnScene } from '../support/turn.ts';

// The soak's runs are short. These are whole ones.
test.each([...SHIPPED_NAMES.map((name) => [name, 0]), ['bank', 30]])(
  'whole runs of %s, turned by %d degrees, break no invariant',
  async (name, degrees) => {
    const shipped = await loadScene(await shippedSceneText(name));
    const scene = degrees === 0 ? shipped : await loadScene(turnScene(shipped.source, degrees, 4));
    const world = createWorld(scene, bakeLevel(scene.level));
    let shots = 0;
    for (let seed = 1; seed <= 4; seed++) {
      resetWorld(world, seed);
      const watched = watch(world);
      while (!isOver(world)) shots += watched.step().filter(({ type }) => type === 'shot').length;
      watched.stop();
    }
    expect(shots).toBeGreaterThan(0);
  },
);
