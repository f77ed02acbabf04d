import { expect, test } from 'vitest';
import { SCHEDULES } from '../../src/behaviour/schedules/index.ts';
import { STATES } from '../../src/behaviour/states.ts';
import { squadDefinition } from '../../src/behaviour/tactics/squad-machine.ts';
import { bakeLevel } from '../../src/level/bake.ts';
import { loadScene } from '../../src/scene/index.ts';
import { SHIPPED_NAMES, shippedSceneText } from '../../src/scene/shipped.ts';
import { createWorld, onEvent, resetWorld, runToEnd } from '../../src/sim/index.ts';

const shown = (states) => Object.keys(states).filter((name) => !states[name].hidden);

test('every state, schedule and squad phase occurs in the shipped scenes', async () => {
  const unseen = new Set([
    ...shown(STATES).map((name) => `state ${name}`),
    ...Object.keys(SCHEDULES).map((name) => `schedule ${name}`),
    ...shown(squadDefinition.states).map((name) => `tactic ${name}`),
  ]);
  const worlds = [];
  for (const name of SHIPPED_NAMES) {
    const scene = await loadScene(await shippedSceneText(name));
    const world = createWorld(scene, bakeLevel(scene.level));
    onEvent(world, ({ type, to }) => {
      if (type === 'state' || type === 'schedule' || type === 'tactic') {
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
