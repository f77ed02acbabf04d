import { expect, test } from 'vitest';
import { generateScene } from '../../src/scene/generate/index.ts';
import { loadScene } from '../../src/scene/index.ts';
import { checkPlacement } from '../../src/scene/placement.ts';
import { shippedSceneText } from '../../src/scene/shipped.ts';
import { command, createWorld } from '../../src/sim/index.ts';
import { bake, direct } from '../support/stage.ts';

test('in the depot the crew climb in and drop out, and the police breach the wall', async () => {
  const scene = await loadScene(await shippedSceneText('depot'));
  const seen = new Set();
  for (let seed = 1; seed <= 5; seed++) {
    const play = direct(createWorld(scene, bake(scene), { seed }));
    command(play.world, { type: 'alarm', tick: 500 });
    expect(play.toEnd()).toMatchObject({ stuck: 0, dithering: 0 });
    for (const { kind, how } of [...play.all('link'), ...play.all('obstacle')]) seen.add(kind ?? how);
  }
  expect([...seen]).toEqual(expect.arrayContaining(['ladder', 'drop', 'appeared', 'was blown open']));
}, 120_000);

test.each([1, 2, 3, 4, 5, 6, 7, 8])(
  'generated building %i takes links and obstacles, and is otherwise the same',
  async (seed) => {
    const size = { width: 24 + 3 * seed, depth: 22 + seed };
    const source = generateScene(seed, { ...size, links: true, obstacles: true });
    const { rooms, props, doors } = generateScene(seed, size).level;
    expect(source.level).toMatchObject({ rooms, props, doors });
    expect(new Set(source.level.links.map(({ kind }) => kind))).toEqual(new Set(['ladder', 'drop', 'mantle']));
    expect(source.level.obstacles.map(({ id }) => id)).toEqual(
      expect.arrayContaining(['pane-1', 'weak-wall', 'barricade']),
    );
    const scene = await loadScene(source);
    expect(checkPlacement(scene, bake(scene))).toEqual([]);
  },
  60_000,
);
