import { expect, test } from 'vitest';
import { fallMaps } from '../../src/lab/report/fall-map.ts';

test('a mesh is drawn as its cut above each floor on which agents fell', () => {
  // One wall along z = 2 from x = 0 to 8, 3 m high.
  const positions = new Float32Array([0, 0, 2, 8, 0, 2, 8, 3, 2, 0, 3, 2]);
  const level = { boxes: [], doors: [], mesh: { positions, indices: new Uint32Array([0, 1, 2, 0, 2, 3]) } };
  const falls = [0, 0, 0.4, 4].map((y) => ({ team: 'red', at: [1, y, 5] }));
  const [ground, upper] = fallMaps({ scene: { level, labels: [] }, falls }, () => 'team0').map(({ text }) => text);
  expect(ground).toContain('d="M8 2L2.4 2M2.4 2L0 2"');
  expect(upper).toContain('d=""');
  expect([ground, upper].map((map) => map.match(/<circle/g).length)).toEqual([3, 1]);
});
