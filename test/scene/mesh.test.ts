import { expect, test } from 'vitest';
import { loadScene, packScene, unpackScene, withOverrides } from '../../src/scene/index.ts';

function quad(name, corners) {
  return `o ${name}\n${corners.map((corner) => `v ${corner.join(' ')}\n`).join('')}f -4 -3 -2 -1\n`;
}

function mat(name, x, z, size) {
  const square = [0, 1, 3, 2].map((i) => [x + (i >> 1 ? size : -size), 0, z + (i & 1 ? size : -size)]);
  return quad(name, square);
}

const leaf = [0, 1, 3, 2].map((i) => [10, i >> 1 ? 2 : 0, i & 1 ? 5 : 3.5]);
const OBJ = [
  mat('floor', 10, 10, 10),
  quad('hl_door_gate', leaf),
  mat('hl_vault_safe', 18, 4, 0.5),
  mat('hl_exit_van', 1, 2, 0.5),
  mat('hl_spawn_crew', 3, 3, 0.5),
  mat('hl_spawn_post', 15, 15, 0.5),
].join('');

function load(changes = {}, obj = OBJ) {
  const teams = {
    crew: { goal: 'heist', agents: [{ role: 'scout' }] },
    guard: { agents: [{ role: 'sentry', spawn: 'Post' }] },
  };
  const readFile = async (path) => {
    if (path !== 'my shop.obj') throw new Error('no such file');
    return new TextEncoder().encode(obj);
  };
  return loadScene({ level: { mesh: { file: 'my shop.obj' } }, teams, ...changes }, { readFile });
}

test('markers become doors, vaults, exits and spawns', async () => {
  expect(await load()).toMatchObject({
    level: { doors: [{ id: 'gate', at: [10, 0, 4.25], along: 'z', width: 1.5, locked: false }] },
    vaults: [{ id: 'safe', at: [18, 0, 4], crackTime: 15, bags: 1 }],
    exits: [{ id: 'van', at: [1, 0, 2], radius: 2 }],
    agents: [{ at: [3, 0, 3] }, { at: [15, 0, 15] }],
  });
});

test("a mesh's path may be written with backslashes", async () => {
  const asked = [];
  const readFile = async (path) => {
    asked.push(path);
    return new TextEncoder().encode(OBJ);
  };
  const teams = { crew: { agents: [{ role: 'scout' }] }, post: { agents: [{ role: 'sentry' }] } };
  await loadScene({ level: { mesh: { file: '..\\art\\shop.obj' } }, teams }, { readFile });
  expect(asked).toEqual(['../art/shop.obj']);
});

test("an entry with a marker's id changes it, and can be overridden", async () => {
  const level = { mesh: { file: 'my shop.obj' }, doors: [{ id: 'gate' }] };
  const base = await load({ level, vaults: [{ id: 'safe', bags: 3 }] });
  const scene = withOverrides(base, { 'level.doors.gate.locked': true });
  expect(scene.vaults).toMatchObject([{ id: 'safe', at: [18, 0, 4], crackTime: 15, bags: 3 }]);
  expect(scene.level.doors).toMatchObject([{ width: 1.5, locked: true }]);
  expect(scene.level.mesh).toBe(base.level.mesh);
});

test('the mesh counts in the hash, and travels in a packed scene', async () => {
  const scene = await load();
  expect((await load({}, OBJ.replace('v 20 0 20', 'v 20 0 21'))).hash).not.toBe(scene.hash);
  const packed = JSON.parse(JSON.stringify(packScene(scene)));
  expect(unpackScene(packed)).toEqual(scene);
  expect(() => unpackScene({ ...packed, mesh: { ...packed.mesh, positions: 'AAAA' } })).toThrow('damaged');
});

test('a missing file or marker is named', async () => {
  await expect(load({ level: { mesh: { file: 'gone.obj' } } })).rejects.toThrow('level.mesh.file: gone.obj cannot be');
  await expect(load({ vaults: [{ id: 'saef' }] })).rejects.toThrow('unknown vault marker "saef". Did you mean "safe"?');
});
