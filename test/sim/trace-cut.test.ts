import { gzipSync } from 'node:zlib';
import { bakeLevel, createWorld, loadScene, readTrace, recordTrace, runToEnd } from 'heistlab';
import { expect, it } from 'vitest';
import { DUEL } from '../cli/scenes.ts';

const scene = await loadScene(DUEL);
const world = createWorld(scene, bakeLevel(scene.level));
const lines = [];
const recorder = recordTrace(world, { every: 10 }, (line) => lines.push(line));
runToEnd(world);
recorder.finish();
const text = `${lines.map((line) => line.trimEnd()).join('\n')}\n`;

it('refuses a gzipped trace wherever it is cut', () => {
  const whole = gzipSync(text);
  const cuts = Array.from({ length: 60 }, (_, i) => 20 + Math.floor(((whole.length - 21) * i) / 59));
  for (const cut of cuts) expect(() => readTrace(whole.subarray(0, cut)), `at ${cut}`).toThrow('gzip file is damaged');
});

it('reads one that was gzipped in two parts and joined', () => {
  const joined = Buffer.concat([gzipSync(text.slice(0, 5000)), gzipSync(text.slice(5000))]);
  expect(readTrace(joined)).toEqual(readTrace(Buffer.from(text)));
});
