import { expect, test } from 'vitest';
import { differenceOf } from '../../src/lab/intervals.ts';
import { bakeLevel } from '../../src/level/bake.ts';
import { loadScene } from '../../src/scene/index.ts';
import { createWorld, isOver, resetWorld, step } from '../../src/sim/index.ts';

const TRIALS = 1000;
const PAIRS = 40;

/** A short duel. Random streams are keyed by id, so other ids give the same fight with other luck. */
async function duel(red, blue) {
  const side = (id, x, facing) => ({
    goal: 'eliminate',
    brain: 'flat',
    agents: [{ id, role: 'rifleman', at: [x, 0, 3], facing: [facing, 0] }],
  });
  const scene = await loadScene({
    level: { boxes: [{ min: [0, -0.2, 0], max: [16, 0, 6] }] },
    roles: { rifleman: { health: 30 } },
    teams: { red: side(red, 1, 1), blue: side(blue, 15, -1) },
  });
  const world = createWorld(scene, bakeLevel(scene.level));
  return (seed) => {
    resetWorld(world, seed);
    while (!isOver(world)) step(world);
    return Number(world.team.won[0]);
  };
}

test('real fights that differ only in their random streams are called different in at most 7% of 1,000 trials', async () => {
  const [base, variant] = [await duel('a', 'b'), await duel('c', 'd')];
  let fooled = 0;
  for (let trial = 0; trial < TRIALS; trial++) {
    const changes = Array.from(
      { length: PAIRS },
      (_, pair) => variant(trial * PAIRS + pair) - base(trial * PAIRS + pair),
    );
    const count = (change) => changes.filter((other) => other === change).length;
    fooled += Number(differenceOf(count(1), count(-1), PAIRS).clear);
  }
  expect(fooled).toBeLessThanOrEqual(70);
  expect(fooled).toBeGreaterThan(10);
});
