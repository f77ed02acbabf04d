import { describe, expect, test } from 'vitest';
import { Solids } from '../../soak/solids.ts';
import { Vec3 } from '../../src/core/vec3.ts';
import { bakeLevel } from '../../src/level/bake.ts';
import { costOfLink, pointOnLink } from '../../src/level/links.ts';
import { loadLevel, saveLevel } from '../../src/level/store.ts';
import { locate, slide } from '../../src/level/surface.ts';
import { checkPlacement, loadScene } from '../../src/scene/index.ts';
import { shipped, yard } from '../scene/helpers.ts';
import { box, cornersOf, meshOf, placesOn, route } from './fixtures.ts';

const cost = { fixed: 1, perMetre: 1.5 };
const linkCosts = { ladder: cost, drop: cost, mantle: cost };
const taken = (level, path) => path && [...path.links.subarray(0, path.linkCount)].map((link) => level.links[link].id);

/** A yard that a low wall nearly cuts in two, and a block with a roof. */
const boxes = [box(0, -0.2, 0, 40, 0, 20), box(20, 0, 0, 20.4, 1.1, 18), box(2, 0, 2, 8, 3.6, 8)];
const links = [
  { id: 'up', kind: 'ladder', from: [8.1, 0, 5], to: [7.9, 3.6, 5] },
  { id: 'down', kind: 'drop', from: [5, 3.6, 7.9], to: [5, 0, 9] },
  { id: 'over', kind: 'mantle', from: [19.5, 0, 5], to: [21, 0, 5] },
];
const roof = [5, 3.6, 5];

describe.each([
  ['boxes', { boxes }],
  ['a mesh', { mesh: meshOf(boxes) }],
])('written links, on %s', (_, solids) => {
  const shutter = { id: 'shutter', ...box(20.1, 1.1, 4, 20.3, 3, 6), glass: false };
  const level = loadLevel(saveLevel(bakeLevel({ ...solids, links, obstacles: [shutter] })));
  const way = (from, to, options) => taken(level, route(level, from, to, { linkCosts, ...options }));

  test('are not taken unless the request allows their kind', () => {
    expect(route(level, [12, 0, 5], roof)).toBeNull();
    expect(way([12, 0, 5], roof, { linkCosts: { drop: cost, mantle: cost } })).toBeNull();
    expect(way([15, 0, 5], [25, 0, 5], { linkCosts: { ladder: cost } })).toEqual([]);
  });

  test('go both ways, but for a drop', () => {
    expect([way([30, 0, 5], roof), way(roof, [30, 0, 5])]).toEqual([
      ['over', 'up'],
      ['up', 'over'],
    ]);
    expect([way(roof, [5, 0, 12]), way([5, 0, 12], roof)]).toEqual([['down'], ['up']]);
  });

  test('are taken when they cost less than the walk', () => {
    const walk = route(level, [15, 0, 5], [25, 0, 5]).length;
    const costing = (fixed) => way([15, 0, 5], [25, 0, 5], { linkCosts: { mantle: { fixed, perMetre: 1 } } });
    // Over it is 10 m on the plan, and 1.1 m up and down.
    expect([costing(walk - 12.2 - 2), costing(walk - 12.2 + 0.2)]).toEqual([['over'], []]);
  });

  test('are barred by an obstacle across them', () => {
    expect([0, 1].map((open) => way([15, 0, 5], [25, 0, 5], { doorOpen: Uint8Array.of(open) }))).toEqual([
      [],
      ['over'],
    ]);
  });

  test('are marked among the corners of a path', () => {
    const path = route(level, [30, 0, 5], roof, { linkCosts });
    const corners = cornersOf(path).map((corner) => corner.toPoint());
    const [up, , over] = level.links;
    expect(corners).toEqual([over.to, over.from, up.from, up.to, path.to.toPoint()]);
    expect([path.linkCorners, path.linkReversed].map((list) => [...list.subarray(0, 2)])).toEqual([
      [0, 2],
      [1, 0],
    ]);
    expect(path.length).toBeCloseTo(25 + 2 * 1.1 + 3.6, 1);
    expect(path.cost).toBeCloseTo(path.length + 2 + 0.5 * (up.length + over.length));
  });

  test('lead feet up, across and down, clear of what they cross', () => {
    const reference = new Solids({ boxes, doors: [] });
    for (const link of level.links) {
      const points = Array.from({ length: 101 }, (_, i) =>
        pointOnLink(link, (link.length * i) / 100, new Vec3()).toPoint(),
      );
      expect([points[0], points[100]]).toEqual(
        [link.from, link.to].map((end) => end.map((value) => expect.closeTo(value, 9))),
      );
      expect(points.filter((point) => reference.blocks(point, point, new Uint8Array(), -0.03))).toEqual([]);
    }
  });
});

test('a roof of a mesh, and a small platform, are kept if a link leads there', () => {
  const mesh = meshOf([box(0, -0.2, 0, 20, 0, 10), box(10, 3, 0, 20, 3.2, 10), box(2, 0, 2, 3.4, 4, 3.4)]);
  const ladders = [
    { id: 'roof', kind: 'ladder', from: [9.5, 0, 5], to: [10.5, 3.2, 5] },
    { id: 'post', kind: 'ladder', from: [4, 0, 2.7], to: [2.7, 4, 2.7] },
  ];
  const level = bakeLevel({ mesh, links: ladders });
  expect(taken(level, route(level, [15, 3.2, 5], [2.7, 4, 2.7], { linkCosts }))).toEqual(['roof', 'post']);
});

describe('the bake finds', () => {
  const found = (solids, findLinks = ['drop', 'mantle'], more = {}) =>
    bakeLevel({ boxes: [box(0, -0.2, 0, 12, 0, 3), ...solids], findLinks, ...more }).links.map(({ kind, from, to }) => [
      kind,
      ...[from[1], to[1]].sort(),
    ]);
  const wall = (bottom, top, from = 0, to = 3) => box(6, bottom, from, 6.3, top, to);
  const platform = (height) => box(6, 0, 0, 12, height, 3);

  test.each([
    ['a mantle over low cover', [wall(0, 1.1)], [['mantle', 0, 0]]],
    [
      'a mantle through a window',
      [wall(0, 1.1), wall(2.2, 3), wall(0, 3, 0, 0.9), wall(0, 3, 2.1, 3)],
      [['mantle', 0, 0]],
    ],
    ['a mantle onto a dock', [platform(1.2)], [['mantle', 0, 1.2]]],
    ['a drop off a roof', [platform(3.6)], [['drop', 0, 3.6]]],
    ['a drop over a parapet', [platform(3.6), wall(3.6, 4.7)], [['drop', 0, 3.6]]],
    ['nothing over a high wall', [wall(0, 1.6)], []],
    ['nothing through a slit', [wall(0, 1.1), wall(1.6, 3)], []],
    ['nothing off a cliff', [platform(6)], []],
    ['nothing at a step', [platform(0.3)], []],
  ])('%s', (_, solids, expected) => {
    expect(found(solids)).toEqual(expected);
  });

  test('only the kinds asked for, and none where one is written', () => {
    expect([found([platform(1.2)], ['drop']), found([platform(3.6)], ['mantle']), found([platform(1.2)], [])]).toEqual([
      [['drop', 0, 1.2]],
      [],
      [],
    ]);
    const written = { id: 'mine', kind: 'mantle', from: [5.5, 0, 1.5], to: [6.8, 0, 1.5] };
    expect(found([wall(0, 1.1)], ['mantle'], { links: [written] })).toHaveLength(1);
  });
});

test('in bank, routes by found links can be followed, whatever came before, and are nearly the cheapest', async () => {
  const level = bakeLevel({ ...(await shipped('bank')).level, findLinks: ['drop', 'mantle'] });
  const nextPlace = placesOn(level, 1);
  const requests = Array.from({ length: 300 }, () => [nextPlace().point.toPoint(), nextPlace().point.toPoint()]);
  const other = structuredClone(level);
  const backward = requests
    .toReversed()
    .map((ends) => route(other, ...ends, { linkCosts })?.cost)
    .reverse();
  const ways = level.links.flatMap((link) => [
    [link, link.from, link.to],
    ...(link.kind === 'drop' ? [] : [[link, link.to, link.from]]),
  ]);
  const walk = (from, to) => route(level, from, to)?.length ?? Infinity;
  let linked = 0;
  for (const [i, [from, to]] of requests.entries()) {
    const path = route(level, from, to, { linkCosts });
    expect(path?.cost).toBe(backward[i]);
    expect(path?.cost ?? Infinity).toBeLessThanOrEqual(walk(from, to));
    if (i < 60) {
      const byOne = Math.min(
        ...ways.map(([link, start, end]) => walk(from, start) + costOfLink(link, linkCosts, null) + walk(end, to)),
      );
      expect(path?.cost ?? Infinity).toBeLessThanOrEqual(byOne * 1.2 + 1);
    }
    if (!path) continue;
    linked += Math.sign(path.linkCount);
    let [point, polygon] = [path.from, path.fromPolygon];
    for (const [index, corner] of cornersOf(path).entries()) {
      const end = new Vec3().copy(corner);
      const isLanding = path.linkCorners.subarray(0, path.linkCount).includes(index - 1);
      polygon = isLanding ? locate(level, end, 0) : slide(level, null, polygon, point, end);
      expect(Math.hypot(end.x - corner.x, end.z - corner.z)).toBeLessThan(1e-5);
      point = end;
    }
  }
  expect(linked).toBeGreaterThan(100);
});

describe('in a scene', () => {
  const sceneWith = (level) => loadScene(yard({ level: { boxes, ...level } }));

  test('an end that is not on ground is an error that names the end and the ground', async () => {
    const scene = await sceneWith({
      links: [links[2], { ...links[0], to: [7.5, 2.5, 5] }, { ...links[1], to: [5, -3, 9] }],
    });
    const errors = checkPlacement(scene, bakeLevel(scene.level)).filter(({ message }) => message.includes('link'));
    expect(errors.map(({ severity, message }) => `${severity} ${message}`)).toEqual([
      expect.stringMatching(
        /^error.*level.links.1.to: the "to" end of link "up" at \[7.5, 2.5, 5\] is not on walkable ground.*y = 3.6/,
      ),
      expect.stringMatching(/^error.*level.links.2.to: .*"down".*y = 0/),
    ]);
  });

  test.each([
    [{ links: [{ ...links[0], kind: 'drop' }] }, 'level.links.0: link "up" is a drop, so its "to" must be lower'],
    [{ links: [{ ...links[2], kind: 'ladder' }] }, 'at different heights'],
    [{ links: [{ ...links[2], to: [30, 0, 5] }] }, 'spans 10.5 m on the plan, over the limit of 5 m'],
    [{ links: [links[0], links[0]] }, 'duplicate id "up"'],
    [{ findLinks: ['ladder'] }, 'level.findLinks.0'],
    [{ obstacles: [{ id: 'o', min: [0, 0, 0] }] }, 'level.obstacles.0: "max" is required'],
    [{ obstacles: [{ id: 'o', min: [0, 0, 0], max: [1, 0, 1] }] }, 'level.obstacles.0: "min" must be below "max"'],
  ])('%j is refused', async (level, message) => {
    await expect(sceneWith(level)).rejects.toThrow(message);
  });
});

test('a trial finds a way wherever a search does, whatever is barred', async () => {
  const scene = await shipped('depot');
  const level = bakeLevel(scene.level);
  const next = placesOn(level, 3);
  const answers = new Set();
  for (let trip = 0; trip < 600; trip++) {
    const request = {
      barred: Uint8Array.from(level.doors, (_, i) => +((trip + i) % 3 > 0)),
      doorOpen: Uint8Array.from({ length: level.sight.barrierCount }, (_, i) => +((trip + i) % 5 === 0)),
      linkCosts: trip % 2 ? { ladder: { fixed: 1, perMetre: 1 }, drop: { fixed: 1, perMetre: 1 } } : null,
    };
    const [from, to] = [next().point.toPoint(), next().point.toPoint()];
    const isFound = route(level, from, to, request) !== null;
    expect(route(level, from, to, { ...request, isTrial: true }) !== null).toBe(isFound);
    answers.add(isFound);
  }
  expect(answers.size).toBe(2);
});
