import { expect, test } from 'vitest';
import { bakeLevel } from '../../src/level/bake.ts';
import { createCatalogue } from '../../src/plugins/catalogue.ts';
import { loadScene, withOverrides } from '../../src/scene/index.ts';
import { SHIPPED_NAMES, shippedSceneText } from '../../src/scene/shipped.ts';
import { createWorld, onEvent, resetWorld, runToEnd } from '../../src/sim/index.ts';

const shown = (states) => Object.keys(states).filter((name) => !states[name].hidden);

test('every state, schedule and squad phase occurs in the shipped scenes', async () => {
  const { words, tactics, game } = createCatalogue();
  const unseen = new Set([
    ...shown(Object.fromEntries(words.states)).map((name) => `state ${name}`),
    ...[...words.schedules.keys()].map((name) => `schedule ${name}`),
    ...shown(tactics().definition.states).map((name) => `tactic ${name}`),
    ...game().goals.flatMap(({ states }) => shown(states).map((name) => `plan ${name}`)),
  ]);
  const worlds = [];
  // Only a squad that lays no crossfire takes its shield along on a lure.
  const variants = [...SHIPPED_NAMES.map((name) => [name, {}]), ['skirmish', { 'teams.red.tactics.crossfire': false }]];
  for (const [name, overrides] of variants) {
    const scene = withOverrides(await loadScene(await shippedSceneText(name)), overrides);
    const world = createWorld(scene, bakeLevel(scene.level));
    onEvent(world, ({ type, to }) => {
      if (type === 'state' || type === 'schedule' || type === 'tactic' || type === 'plan') {
        for (const reached of [to].flat()) unseen.delete(`${type} ${reached}`);
      }
    });
    worlds.push(world);
  }
  for (let seed = 1; seed <= 300 && unseen.size > 0; seed++) {
    for (const world of worlds) {
      resetWorld(world, seed);
      runToEnd(world);
    }
  }
  expect([...unseen]).toEqual([]);
});
