import { expect, test } from 'vitest';
import { bakeLevel } from '../../src/level/bake.ts';
import { createCatalogue } from '../../src/plugins/catalogue.ts';
import { starterSceneText } from '../../src/scene/generate/index.ts';
import { checkPlacement, loadScene } from '../../src/scene/index.ts';
import { SHIPPED_NAMES, shippedSceneText } from '../../src/scene/shipped.ts';
import { shipped, startInSight } from './helpers.ts';

test.each([...SHIPPED_NAMES, 'starter'])(
  '%s has no problems, and only a getaway starts in contact',
  async (name) => {
    const scene = await (name === 'starter' ? loadScene(starterSceneText()) : shipped(name));
    const level = bakeLevel(scene.level);
    expect(checkPlacement(scene, level)).toEqual([]);
    expect(startInSight(scene, level)).toBe(name === 'getaway');
  },
  60_000,
);

test('skirmish is its own mirror image', async () => {
  const { level, agents, ammo } = await shipped('skirmish');
  const picture = (side) =>
    [
      ...level.boxes.map(({ min, max }) => [[min[0] * side, max[0] * side].sort(), min.slice(1), max.slice(1)]),
      ...[...agents, ...ammo].map(({ id: _id, team: _team, at, facing, ...rest }) => [
        at[0] * side,
        at.slice(1),
        facing && [facing[0] * side, facing[1]],
        rest,
      ]),
    ]
      .map((thing) => JSON.stringify(thing))
      .sort();
  expect(picture(-1)).toEqual(picture(1));
});

test('between them the scenes use every role, trigger and script step', async () => {
  const scenes = await Promise.all(SHIPPED_NAMES.map(shipped));
  const scripts = scenes.flatMap((scene) => scene.scripts);
  const kinds = (things) => [...new Set(things.flatMap(Object.keys))].sort();
  expect(new Set(scenes.flatMap(({ agents }) => agents.map(({ role }) => role)))).toEqual(
    new Set(Object.keys(createCatalogue().roles)),
  );
  expect(kinds(scripts.map(({ trigger }) => trigger))).toEqual(['alarm', 'time', 'vaultOpened', 'zone']);
  expect(kinds(scripts.flatMap(({ steps }) => steps))).toEqual([
    'face',
    'play',
    'runTo',
    'say',
    'use',
    'wait',
    'walkTo',
  ]);
});

test('an unknown name gets the nearest', async () => {
  await expect(shippedSceneText('bnak')).rejects.toThrow('Did you mean "bank"?');
});
