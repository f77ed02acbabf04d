import { readFile } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { bakeLevel } from '../../src/level/bake.ts';
import { walkableArea } from '../../src/level/inspect.ts';
import { boundsOf } from '../../src/level/limits.ts';
import { readMesh } from '../../src/level/mesh/read-mesh.ts';
import { checkPlacement, loadScene, packScene, unpackScene } from '../../src/scene/index.ts';
import { box } from '../level/fixtures.ts';
import { io, model } from '../level/models.ts';

const readFixture = (file) => readFile(`test/fixtures/meshes/${file}`);
const squad = (more) => ({ agents: [{ role: 'rifleman', count: 3, ...more }] });
const open = (file, { level, teams = { red: squad(), blue: squad() }, read = readFixture } = {}) =>
  loadScene({ level: { mesh: { file }, ...level }, teams }, { readFile: read });
const rounded = (values) => values.map((value) => Number(value.toFixed(2)) + 0);

/** A scene on a floor with two spawns, and what `build` adds. */
async function built(build, options) {
  const bytes = await io.writeBinary(
    model((parts) => {
      parts.place(box(0, -0.2, 0, 20, 0, 10));
      parts.empty('hl_spawn_red').setTranslation([1, 0, 1]);
      parts.empty('hl_spawn_blue').setTranslation([19, 0, 9]);
      build(parts);
    }),
  );
  return open('level.glb', { ...options, read: async () => bytes });
}

test.each(['hidden-node-required.gltf', 'hidden-node-optional.gltf'])('%s has only its floor', async (file) => {
  const { min, max } = boundsOf((await readMesh(file, readFixture)).mesh.positions);
  expect([min[1], max[1]]).toEqual([0, 0]);
});

test('a skinned crate is where its joints put it', async () => {
  const { min, max } = boundsOf((await readMesh('skinned-crate.glb', readFixture)).mesh.positions);
  expect(rounded([min[0], max[0], max[1] - min[1], max[2] - min[2]])).toEqual([6.5, 7.5, 1, 1]);
});

test('KHR_meshopt_compression gives the level of the plain file', async () => {
  const [plain, packed] = await Promise.all(['plain.glb', 'plain-khr-meshopt.glb'].map((file) => open(file)));
  expect(packed.markers).toEqual(plain.markers);
  expect(walkableArea(bakeLevel(packed.level))).toBe(walkableArea(bakeLevel(plain.level)));
});

test("a team is dealt out over its spawn marker and Blender's copy of it", async () => {
  const { agents } = await open('duplicated-markers.glb');
  expect(agents.slice(0, 3).map(({ at }) => at[2])).toEqual([-5, -8, -5]);
});

test.each(['red (1)', 'red2', 'Red_001'])(
  'hl_spawn_%s is a copy too, unless an agent asks for it by name',
  async (name) => {
    const add = ({ empty }) => empty(`hl_spawn_${name}`).setTranslation([5, 0, 1]);
    const startsOf = ({ agents }) => agents.map(({ at }) => at[0]);
    expect(startsOf(await built(add))).toEqual([1, 5, 1, 19, 19, 19]);
    expect(startsOf(await built(add, { teams: { red: squad(), blue: squad({ spawn: name }) } }))).toEqual([
      1, 1, 1, 5, 5, 5,
    ]);
  },
);

test('a copy of a spawn that has no ground is reported', async () => {
  const scene = await built(({ empty }) => empty('hl_spawn_red.001').setTranslation([5, 9, 1]));
  expect(checkPlacement(scene, bakeLevel(scene.level))[0].message).toMatch(
    /"red.rifleman.2" at \[5, 9, 1\] has no walkable/,
  );
});

test('two instances of a door are two doors', async () => {
  const { level } = await open('instanced-door.glb');
  expect(level.doors.map(({ id, at, along }) => [id, at[0], along])).toEqual([
    ['door', 10, 'z'],
    ['door.001', 15, 'z'],
  ]);
});

test('so are two objects of one name in an .obj file', async () => {
  const quad = (name, corners) => `o ${name}\n${corners.map((corner) => `v ${corner}\n`).join('')}f -4 -3 -2 -1\n`;
  const leaf = (x) => quad('hl_door_a', [`${x} 0 1`, `${x} 0 2`, `${x} 2 2`, `${x} 2 1`]);
  const text = quad('floor', ['0 0 0', '9 0 0', '9 0 9', '0 0 9']) + leaf(3) + leaf(6);
  const { markers } = await readMesh('level.obj', async () => new TextEncoder().encode(text));
  expect(markers.map(({ name, at }) => [name, at[0]])).toEqual([
    ['a', 3],
    ['a.001', 6],
  ]);
});

test('a mesh that is too small for its scene is measured, with a word on units', async () => {
  const scene = await open('plain.glb', { teams: { red: squad({ at: [200, 0, -50] }), blue: squad() } });
  const [{ message }] = checkPlacement(scene, bakeLevel(scene.level));
  expect(message).toMatch(/outside the level, which measures 20 x 3.2 x 10 m.*units.*"scale"/);
});

test.each([20, 45, 70, 160])('doors and obstacles marked at %d degrees keep their angle and size', async (degrees) => {
  const angle = (degrees * Math.PI) / 180;
  const scene = await built(
    ({ empty, place }) => {
      const turned = (name, x) =>
        empty(name)
          .setTranslation([x, 0, 5])
          .setRotation([0, -Math.sin(angle / 2), 0, Math.cos(angle / 2)]);
      turned('hl_door_empty', 4);
      const leaf = turned('hl_door_leaf', 8);
      place(box(-0.8, 0, -0.03, 0.8, 2.1, 0.03), leaf);
      place(box(0.6, 1, -0.1, 0.7, 1.05, 0.1), leaf, 'handle');
      place(box(-1.5, 0, -0.25, 1.5, 2, 0.25), turned('hl_glass_case', 12));
    },
    { level: { obstacles: [{ id: 'case', health: 50 }] } },
  );
  const { doors, obstacles } = scene.level;
  const offBy = ([x, z]) => Math.abs(x * Math.sin(angle) - z * Math.cos(angle));
  expect(doors.map(({ at, width, along }) => rounded([...at, width, offBy(along)]))).toEqual([
    [4, 0, 5, 1.2, 0],
    [8, 0, 5, 1.6, 0],
  ]);
  expect(obstacles).toMatchObject([{ id: 'case', glass: true, health: 50, present: true }]);
  const [{ min, max, along }] = obstacles;
  const [length, width] = offBy(along) < 0.01 ? [0, 2] : [2, 0];
  expect(rounded([max[length] - min[length], max[1], max[width] - min[width]])).toEqual([3, 2, 0.5]);
  expect(unpackScene(JSON.parse(JSON.stringify(packScene(scene)))).level).toEqual(scene.level);
});

test('a link is marked by its two ends, and needs both', async () => {
  const withEnds = (...names) =>
    built(({ empty }) => names.map((name, i) => empty(name).setTranslation([5, 3 * i, 5 + i])));
  const { level } = await withEnds('hl_ladder_Fire', 'hl_to_fire');
  expect(level.links).toEqual([{ id: 'Fire', kind: 'ladder', from: [5, 0, 5], to: [5, 3, 6] }]);
  await expect(withEnds('hl_ladder_fire')).rejects.toThrow('Put a node named hl_to_fire');
  await expect(withEnds('hl_to_fire')).rejects.toThrow('is the end of no link');
});
