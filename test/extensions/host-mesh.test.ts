import {
  bakeLevel,
  createWorld,
  InputError,
  isOver,
  loadScene,
  readResult,
  readTrace,
  recordTrace,
  replayScene,
  runToEnd,
  step,
} from 'heistlab';
import { expect, it } from 'vitest';
import { DUEL } from '../cli/scenes.ts';

const positions = [0, 0, 0, 12, 0, 0, 12, 0, 8, 0, 0, 8];
const withIndices = (indices) => loadScene({ ...DUEL, level: {} }, { mesh: { positions, indices } });

it("plays on a host's own triangles, and again from the trace alone", async () => {
  const scene = await withIndices(Uint16Array.of(0, 2, 1, 0, 3, 2));
  const world = createWorld(scene, bakeLevel(scene.level));
  let text = '';
  const recorder = recordTrace(world, { every: 100 }, (line) => {
    text += line;
  });
  while (!isOver(world)) {
    step(world);
    recorder.afterStep();
  }
  recorder.finish();
  const again = replayScene(readTrace(new TextEncoder().encode(text)));
  expect(runToEnd(createWorld(again, bakeLevel(again.level)))).toEqual(readResult(world));
  expect((await withIndices([0, 2, 1])).hash).not.toBe(scene.hash);
});

it('refuses to bake a triangle with no such corner', async () => {
  const { level } = await withIndices([0, 2, 9]);
  expect(() => bakeLevel(level)).toThrow(InputError);
});
