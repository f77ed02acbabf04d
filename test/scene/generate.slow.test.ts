import { expect, test } from 'vitest';
import { Vec3 } from '../../src/core/vec3.ts';
import { bakeLevel } from '../../src/level/bake.ts';
import { locate } from '../../src/level/surface.ts';
import { generatedSceneText, generateScene, SCENE_KINDS } from '../../src/scene/generate/index.ts';
import { checkPlacement, loadScene, withOverrides } from '../../src/scene/index.ts';
import { createWorld, onEvent, runToEnd } from '../../src/sim/index.ts';
import { shipped, startInSight } from './helpers.ts';

test('a seed gives one building for every kind, and another seed another', async () => {
  for (const kind of SCENE_KINDS) expect(generateScene(7, { kind }).level).toEqual(generateScene(7).level);
  expect(generateScene(8).level.rooms).not.toEqual(generateScene(7).level.rooms);
  expect((await loadScene(generatedSceneText(7))).hash).toBe((await loadScene(generateScene(7))).hash);
});

test.each(SCENE_KINDS)('a generated %s has the teams and roles of the shipped one', async (kind) => {
  const cast = ({ teams, agents }) => ({
    teams: teams.map(({ name, goal, brain }) => [name, goal, brain]),
    roles: new Set(agents.map(({ team, role }) => `${team}.${role}`)),
  });
  expect(cast(await loadScene(generateScene(1, { kind })))).toEqual(
    cast(await shipped(kind === 'heist' ? 'bank' : kind)),
  );
});

test.each([
  [1, {}],
  [2, { width: 20, depth: 20, storeys: 3 }],
  [3, { width: 20, depth: 20, storeys: 1 }],
  [4, { width: 33, depth: 58, storeys: 1 }],
])(
  'seed %i at %j: every room is reachable, and only a getaway starts in contact',
  async (seed, size) => {
    const scenes = await Promise.all(SCENE_KINDS.map((kind) => loadScene(generateScene(seed, { ...size, kind }))));
    const level = bakeLevel(scenes[0].level);
    const islands = [...scenes[0].labels, ...scenes[0].level.doors].map(
      ({ at }) => level.nav.island[locate(level, new Vec3().load(at), 2)],
    );
    expect([...new Set(islands)]).toEqual([expect.any(Number)]);
    for (const scene of scenes) expect(checkPlacement(scene, level)).toEqual([]);
    expect(scenes.map((scene) => startInSight(scene, level))).toEqual(SCENE_KINDS.map((kind) => kind === 'getaway'));
  },
  60_000,
);

test('teamSize cycles the four roles, up to thousands', async () => {
  const roles = async (teamSize) =>
    (await loadScene(generateScene(1, { kind: 'skirmish', teamSize }))).agents.map(({ role }) => role);
  expect((await roles(5)).slice(0, 5)).toEqual(['scout', 'scout', 'sniper', 'medic', 'guardian']);
  expect((await roles(2000)).filter((role) => role === 'medic')).toHaveLength(1000);
});

test.each([{ width: 5 }, { storeys: 1.5 }, { width: 500, depth: 500 }, { teamSize: 0 }, { kind: 'hiest' }])(
  'refuses %j',
  (options) => {
    expect(() => generateScene(1, options)).toThrow(/must be a whole number|Did you mean "heist"/);
  },
);

test.each([
  [1, { civilians: 25 }],
  [3, { width: 20, depth: 20, storeys: 1, civilians: 40 }],
])('seed %i at %j adds a crowd that fits, and changes nothing else', async (seed, options) => {
  const {
    phones,
    refuges,
    teams: { public: crowd, ...teams },
    ...rest
  } = generateScene(seed, options);
  expect({ ...rest, teams }).toEqual(generateScene(seed, { ...options, civilians: 0 }));
  expect([phones.length > 0, refuges.length, crowd.neutral]).toEqual([true, 2, true]);
  const scene = await loadScene(generateScene(seed, options));
  expect(scene.agents.filter(({ role }) => role === 'civilian')).toHaveLength(options.civilians);
  expect(checkPlacement(scene, bakeLevel(scene.level))).toEqual([]);
});

test.each([
  [1, {}],
  [2, { storeys: 3, sentries: 1 }],
  [3, { width: 20, depth: 20, storeys: 1 }],
])('seed %i at %j takes cameras, keys and grenades, and its crew gets in', async (seed, options) => {
  const scene = await loadScene(generateScene(seed, { ...options, cameras: 50, keys: true, grenades: 2 }));
  const level = bakeLevel(scene.level);
  expect(checkPlacement(scene, level)).toEqual([]);
  expect(scene.cameras.length).toBeGreaterThan(1);
  expect(scene.agents.find(({ role }) => role === 'medic').smokes).toBe(2);
  const unopposed = withOverrides(scene, {
    'weapons.pistol.damage': 0.01,
    'teams.security.waves.0.delay': 900,
    'teams.security.waves.1.delay': 900,
  });
  const world = createWorld(unopposed, level);
  const taken = [];
  onEvent(world, (event) => event.action === 'taken' && taken.push(event.type));
  expect(runToEnd(world).winner).toBe('crew');
  expect(taken.slice(0, 2)).toEqual(['item', 'bag']);
});

test('cameras and keys are refused where there is no heist', () => {
  expect(() => generateScene(1, { kind: 'skirmish', cameras: 2 })).toThrow('are for a heist');
});
