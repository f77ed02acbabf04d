import { setFlagsFromString } from 'node:v8';
import { expect, test } from 'vitest';
import { withOverrides } from '../../src/scene/index.ts';
import { createWorld } from '../../src/sim/index.ts';
import { bake, person, sceneOf, team } from '../support/stage.ts';

test('the fiftieth world and its stores have the hidden classes of the first, so the tick runs as fast on it', async () => {
  setFlagsFromString('--allow-natives-syntax');
  const areAlike = new Function('a', 'b', 'return %HaveSameMap(a, b) && %HasFastProperties(a)');
  const scene = await sceneOf({ teams: { us: team('defend', person('me', 5, 8)) } });
  const worlds = Array.from({ length: 50 }, (_, index) =>
    createWorld(withOverrides(scene, { timeLimit: index + 1 }), bake(scene)),
  );
  const [first, last] = [worlds[0], worlds[49]];
  expect(areAlike(first, last)).toBe(true);
  const parts = Object.keys(first).filter((key) => typeof first[key] === 'object' && first[key] !== first.scene);
  expect(parts.filter((key) => !areAlike(first[key], last[key]))).toEqual([]);
});
