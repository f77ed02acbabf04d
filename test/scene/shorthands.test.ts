import fc from 'fast-check';
import { expect, test } from 'vitest';
import { loadScene } from '../../src/scene/index.ts';
import { rectangleBetween, subtract } from '../../src/scene/resolve/shapes.ts';
import { FLOOR, isSolid, yard } from './helpers.ts';

const rooms = [
  { name: 'West', from: [0, 0], to: [10, 10] },
  { from: [10, 0], to: [20, 10], open: ['east'] },
];

test('rooms share a wall, close their corners, and leave open sides open', async () => {
  const scene = await loadScene(yard({ level: { rooms } }));
  expect(scene.level.boxes.filter(({ look }) => look === 'wall')).toHaveLength(4);
  expect(isSolid(scene, [-0.09, 1, -0.09])).toBe(true);
  expect(isSolid(scene, [20, 1, 5])).toBe(false);
  expect(scene.labels).toEqual([{ text: 'West', at: [5, 0, 5] }]);
});

test('doors, windows and gaps cut the wall that they lie in', async () => {
  const level = {
    rooms,
    doors: [{ id: 'd', at: [10, 0, 5] }],
    windows: [{ at: [5, 0, 0] }],
    gaps: [{ at: [5, 0, 10] }],
  };
  const scene = await loadScene(yard({ level }));
  const column = (x, z) => [0.5, 1.6, 2.5].map((y) => isSolid(scene, [x, y, z]));
  expect(scene.level.doors).toEqual([{ id: 'd', at: [10, 0, 5], along: 'z', width: 1.2, locked: false, open: false }]);
  expect(column(10, 5.59)).toEqual([false, false, true]);
  expect(column(10, 5.61)).toEqual([true, true, true]);
  expect(column(5, 0)).toEqual([true, false, true]);
  expect(column(5, 10)).toEqual([false, false, false]);
});

test('stairs rise in climbable steps and cut the floor above, whichever end is given first', async () => {
  const floors = [...FLOOR.floors, { from: [0, 0], to: [20, 20], y: 3.6 }];
  const [foot, head] = [
    [10, 0, 5],
    [4, 3.6, 5],
  ];
  const scene = await loadScene(yard({ level: { floors, stairs: [{ from: foot, to: head }] } }));
  const tops = scene.level.boxes.filter(({ look }) => look === 'stair').map(({ max }) => max[1]);
  expect(tops).toEqual(Array.from({ length: 18 }, (_, i) => (i + 1) / 5));
  expect([3.9, 8, 10.1].map((x) => isSolid(scene, [x, 3.5, 5]))).toEqual([true, false, true]);
  expect([3.9, 10.05].map((x) => isSolid(scene, [x, 4, 5]))).toEqual([false, true]);
  expect((await loadScene(yard({ level: { floors, stairs: [{ from: head, to: foot }] } }))).level).toEqual(scene.level);
});

test('a later floor replaces an earlier one, and holes stay empty', async () => {
  const floors = [
    { from: [0, 0], to: [20, 20], look: 'street', holes: [{ from: [1, 1], to: [3, 3] }] },
    { from: [5, 5], to: [10, 10], look: 'carpet' },
  ];
  const { level } = await loadScene(yard({ level: { floors } }));
  const area = (look) =>
    level.boxes.reduce(
      (sum, box) => sum + (box.look === look) * (box.max[0] - box.min[0]) * (box.max[2] - box.min[2]),
      0,
    );
  expect([area('street'), area('carpet')]).toEqual([371, 25]);
});

test('props take their usual size, turn and repeat', async () => {
  const props = [{ look: 'counter', at: [5, 0, 5], turned: true, count: 2, step: [4, 0] }];
  expect((await loadScene(yard({ level: { ...FLOOR, props } }))).level.boxes.slice(1)).toEqual([
    { min: [4.6, 0, 3.5], max: [5.4, 1.1, 6.5], look: 'counter' },
    { min: [8.6, 0, 3.5], max: [9.4, 1.1, 6.5], look: 'counter' },
  ]);
});

test('cutting holes covers every other point exactly once', () => {
  const corner = fc.tuple(fc.nat(8), fc.nat(8));
  const hole = fc.tuple(corner, corner).map(([from, to]) => rectangleBetween(from, to));
  fc.assert(
    fc.property(fc.array(hole, { maxLength: 5 }), corner, (holes, [x, z]) => {
      const covering = (list) => list.filter(([a, b, c, d]) => a <= x && x < c && b <= z && z < d).length;
      expect(covering(subtract([0, 0, 9, 9], holes))).toBe(covering(holes) > 0 ? 0 : 1);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test.each([
  [{ walls: [{ from: [3, 3], to: [3, 3] }] }, 'level.walls.0: "from" and "to" are the same place'],
  ...[
    [[0, 0], 'a direction cannot be [0, 0]'],
    ['y', 'expected "x", "z" or a direction'],
    [30, 'expected "x", "z" or a direction'],
    [[1, 0, 1], 'expected "x", "z" or a direction'],
    [{ x: 1 }, 'expected "x", "z" or a direction'],
  ].map(([along, message]) => [{ doors: [{ id: 'd', at: [5, 0, 5], along }] }, `level.doors.0.along: ${message}`]),
  [{ doors: [{ id: 'd', at: [5, 0, 5], along: [1e9, 1] }] }, 'level.doors.0.along.0: 1000000000 is out of range'],
  [{ doors: [{ id: 'd', at: [5, 0, 5] }] }, 'level.doors.0: no wall or room passes here'],
  [{ windows: [{ at: [5, 0, 5] }] }, 'level.windows.0: no wall or room passes here'],
  [{ stairs: [{ from: [1, 0, 1], to: [3, 3.6, 1] }] }, 'level.stairs.0: too steep'],
  [{ props: [{ look: 'steel', at: [1, 0, 1] }] }, 'level.props.0: a "steel" has no usual size'],
  [{ floors: [] }, 'level: there is nothing to stand on'],
])('refuses %j', async (level, message) => {
  await expect(loadScene(yard({ level: { ...FLOOR, ...level } }))).rejects.toThrow(message);
});
