import {
  EXTMeshGPUInstancing,
  EXTMeshoptCompression,
  KHRDracoMeshCompression,
  KHRNodeVisibility,
} from '@gltf-transform/extensions';
import { describe, expect, test } from 'vitest';
import { InputError } from '../../src/core/errors.ts';
import { Vec3 } from '../../src/core/vec3.ts';
import { bakeLevel } from '../../src/level/bake.ts';
import { walkableArea } from '../../src/level/inspect.ts';
import { readMesh } from '../../src/level/mesh/read-mesh.ts';
import { isClear } from '../../src/level/sight.ts';
import { isInsideSolid, locate } from '../../src/level/surface.ts';
import { BOX_FACES, box, meshOf, pointsIn, route } from './fixtures.ts';
import { io, model, sizeOf } from './models.ts';

/** Reads the first of some files. */
function load(files, options) {
  const read = async (path) => {
    if (!(path in files)) throw new Error('no such file');
    return typeof files[path] === 'string' ? new TextEncoder().encode(files[path]) : files[path];
  };
  return readMesh(Object.keys(files)[0], read, options);
}

const SOLIDS = [box(0, -0.25, 0, 12, 0, 8), box(2, 0, 2, 5, 3, 5), box(7, 0, 2, 8, 1, 6)];

const plain = ({ place }) => SOLIDS.map((solid) => place(solid));
const glb = async (build) => ({ 'level.glb': await io.writeBinary(model(build)) });

async function gltf(build, edit = () => {}) {
  const { json, resources } = await io.writeJSON(model(build), { basename: 'my level' });
  edit(json);
  return { 'maps/level.gltf': `\ufeff${JSON.stringify(json)}`, 'maps/my level.bin': resources['my level.bin'] };
}

function obj(solids, convert = (corner) => corner) {
  const faces = BOX_FACES.map((face) => `f ${face.map((corner) => `${corner - 8}/1/1`).join(' ')}`);
  const vertices = (solid) =>
    Array.from(
      { length: 8 },
      (_, i) => `v ${convert([...meshOf([solid]).positions.subarray(i * 3, i * 3 + 3)]).join(' ')}`,
    );
  return `${solids.flatMap((solid) => [...vertices(solid), ...faces]).join('\r\n')}\r\n`;
}

/** What a level means to the game, sampled at fixed points about `origin`. */
function survey(level, [originX, originZ] = [0, 0]) {
  const nextPoint = pointsIn(box(originX, 0.1, originZ, originX + 12, 0.4, originZ + 8), 1);
  const points = Array.from({ length: 150 }, nextPoint);
  return {
    area: Math.round(walkableArea(level)),
    cover: level.cover.count,
    detour: route(level, [originX + 1, 0, originZ + 3], [originX + 11, 0, originZ + 3]).length.toFixed(1),
    solid: points.map((point) => isInsideSolid(level, point)),
    seen: points.map((point) => isClear(level, null, points[0], point)),
  };
}

describe('a mesh gives the same level as its flattened twin', () => {
  const twin = survey(bakeLevel(meshOf(SOLIDS)));
  const tiles = Array.from({ length: 96 }, (_, i) =>
    box(i % 12, -0.25, Math.floor(i / 12), (i % 12) + 1, 0, Math.floor(i / 12) + 1),
  );
  const compressed = (extension) => (parts) => {
    plain(parts);
    parts.document.createExtension(extension).setRequired(true);
  };

  test.each([
    ['shared and scaled nodes', () => glb(plain)],
    [
      'nested and turned nodes',
      () =>
        glb(({ empty, place }) => {
          const outer = empty('outer').setRotation([0, 1, 0, 0]).setScale([2, 2, 2]).setTranslation([6, 0, 0]);
          const inner = empty('inner', outer)
            .setRotation([0, 1, 0, 0])
            .setScale([0.5, 0.5, 0.5])
            .setTranslation([3, 0, 0]);
          for (const solid of SOLIDS) place(solid, inner);
        }),
    ],
    [
      'mirrored nodes',
      () =>
        glb(({ place }) => SOLIDS.map(({ min, max }) => place(box(max[0], min[1], min[2], min[0], max[1], max[2])))),
    ],
    [
      'instanced nodes',
      () =>
        glb(({ document, accessor, place }) => {
          const copies = document.createExtension(EXTMeshGPUInstancing).createInstancedMesh();
          copies.setAttribute('TRANSLATION', accessor('VEC3', Float32Array.from(SOLIDS.flatMap(({ min }) => min))));
          copies.setAttribute('SCALE', accessor('VEC3', Float32Array.from(SOLIDS.flatMap(sizeOf))));
          place(box(0, 0, 0, 1, 1, 1)).setExtension('EXT_mesh_gpu_instancing', copies);
        }),
    ],
    ['Draco compression', () => glb(compressed(KHRDracoMeshCompression))],
    ['meshopt compression', () => glb(compressed(EXTMeshoptCompression))],
    [
      'a buffer beside it and missing textures',
      () =>
        gltf(plain, (json) => {
          json.buffers[0].uri = 'my%20level.bin';
          json.images = [{ uri: 'missing.ktx2' }];
          json.extensionsUsed = json.extensionsRequired = ['KHR_texture_basisu'];
        }),
    ],
    [
      'four-sided faces and a missing .mtl',
      () => ({ 'LEVEL.OBJ': `\ufeffmtllib missing.mtl\n${obj(SOLIDS)}l 1 2 # an edge` }),
    ],
    ['UTF-16, as PowerShell writes it', () => ({ 'level.obj': Buffer.from(`\ufeff${obj(SOLIDS)}`, 'utf16le') })],
    [
      'UTF-16 with the high byte first',
      () => ({ 'level.obj': Buffer.from(`\ufeff${obj(SOLIDS)}`, 'utf16le').swap16() }),
    ],
    [
      'a scrap far away',
      () => ({ 'level.obj': `${obj(SOLIDS)}${obj([box(900, -150, 900, 900.01, -149.99, 900.01)])}` }),
    ],
    [
      'a hidden node, whose children are hidden too',
      () =>
        glb((parts) => {
          plain(parts);
          const hidden = parts.document.createExtension(KHRNodeVisibility).setRequired(true).createVisibility();
          const parent = parts.empty('old').setExtension('KHR_node_visibility', hidden.setVisible(false));
          parts.place(box(9, 0, 0, 10, 3, 8), parent);
        }),
    ],
    [
      'a morph target that is in effect',
      () =>
        glb(({ document, accessor, primitive, place }) => {
          const offsets = Float32Array.from({ length: 24 }, (_, i) => Number(i % 3 === 0));
          primitive.addTarget(document.createPrimitiveTarget().setAttribute('POSITION', accessor('VEC3', offsets)));
          for (const { min, max } of SOLIDS) {
            const back = (max[0] - min[0]) / 2;
            place({ min: min.with(0, min[0] - back), max: max.with(0, max[0] - back) }).setWeights([0.5]);
          }
        }),
    ],
    ['a tiled floor', () => ({ 'level.obj': obj([...tiles, ...SOLIDS.slice(1)]) })],
    [
      'a floor that faces down',
      () => ({ 'level.obj': `v 0 0 0\nv 12 0 0\nv 12 0 8\nv 0 0 8\nf 1 2 \\\n3 4\n${obj(SOLIDS.slice(1))}` }),
    ],
  ])('with %s', async (_, files) => {
    expect(survey(bakeLevel((await load(await files())).mesh))).toEqual(twin);
  });

  test('in centimetres with z up', async () => {
    const { mesh } = await load(
      { 'level.obj': obj(SOLIDS, ([x, y, z]) => [x * 100, -z * 100, y * 100]) },
      { scale: 0.01, up: 'z' },
    );
    expect(survey(bakeLevel(mesh))).toEqual(twin);
  });

  test('far from the origin', async () => {
    const { mesh } = await load({ 'level.obj': obj(SOLIDS, ([x, y, z]) => [x + 50_000, y, z - 80_000]) });
    expect(survey(bakeLevel(mesh), [50_000, -80_000])).toEqual(twin);
  });
});

test.each(['1 2 3 4 5 6', '6 5 4 3 2 1'])('the concave face %s keeps its notch and its winding', async (face) => {
  const outline = [
    [10, 0],
    [10, 4],
    [4, 4],
    [4, 10],
    [0, 10],
    [0, 0],
  ];
  const { mesh } = await load({ 'l.obj': `${outline.map(([x, z]) => `v ${x} 0 ${z}`).join('\n')}\nf ${face}` });
  const level = bakeLevel(mesh);
  expect(
    [
      [2, 8],
      [8, 2],
      [5, 5],
    ].map(([x, z]) => locate(level, new Vec3(x, 0, z), 0) >= 0),
  ).toEqual([true, true, false]);
  expect(Math.sign(level.sight.triangles[1])).toBe(face.startsWith('1') ? -1 : 1);
});

test('named nodes become markers and are not solid, while scenery with like names stays', async () => {
  const { mesh, markers } = await load(
    await glb(({ empty, place }) => {
      place(SOLIDS[0], undefined, 'Door_Frame');
      place(box(3, 0, 1, 3.1, 2, 2.5), undefined, 'HL_Door_Entrée');
      empty('hl_door_back').setTranslation([9, 0, 4]).setRotation([0, Math.SQRT1_2, 0, Math.SQRT1_2]);
      place(box(5, 0, 5, 7, 1, 6), empty('hl-vault'));
      empty('hl_spawn_crew').setTranslation([1, 0, 2]);
    }),
  );
  expect(mesh.indices.length).toBe(36);
  expect(markers).toEqual([
    { kind: 'door', name: 'Entrée', at: [3.05, 0, 1.75], size: [0.1, 2, 1.5] },
    { kind: 'door', name: 'back', at: [9, 0, 4], size: [0, 0, 1.2] },
    { kind: 'vault', name: 'vault', at: [6, 0, 5.5], size: [2, 1, 1] },
    { kind: 'spawn', name: 'crew', at: [1, 0, 2], size: [0, 0, 0] },
  ]);
  const named = await load({ 'level.obj': `${obj(SOLIDS)}o hl_exit_van\ng side\n${obj([box(0, 0, 0, 2, 1, 2)])}` });
  expect(named.markers).toEqual([{ kind: 'exit', name: 'van', at: [1, 0, 1], size: [2, 1, 2] }]);
});

const referringTo = (uri) => () => gltf(plain, (json) => Object.assign(json.buffers[0], { uri }));
const withNodes =
  (...names) =>
  () =>
    glb((parts) => [plain(parts), names.map((name) => parts.place(box(0, 0, 0, 1, 1, 1), undefined, name))]);

test.each([
  ['another format', () => ({ 'level.fbx': '' }), /level\.fbx is not a \.glb/],
  ['no triangles', () => ({ 'level.obj': '# nothing' }), /no triangles/],
  ['a decimal comma', () => ({ 'level.obj': 'v 0 0 0\nv 1,5 0 0' }), /level\.obj:2: .*decimal points/],
  ['a face with a missing vertex', () => ({ 'level.obj': 'v 0 0 0\nf 1 2 3' }), /level\.obj:2: .*vertex "2"/],
  [
    'centimetres taken for metres',
    () => ({ 'level.obj': obj([box(0, 0, 0, 800, 300, 600)]) }),
    /800 x 300 x 600 m.*"scale": 0\.01/,
  ],
  ['too great an extent', () => ({ 'level.obj': obj([box(0, 0, 0, 4000, 3, 6)]) }), /limit of 1000 m/],
  [
    'too many triangles',
    () => gltf(plain, (json) => Object.assign(json.accessors[0], { count: 1e9 })),
    /1,000,000 triangles/,
  ],
  ['text that is not glTF', () => ({ 'level.gltf': '{"asset":' }), /level\.gltf cannot be read as glTF/],
  [
    'its end cut off',
    async () => ({ 'level.glb': (await glb(plain))['level.glb'].subarray(0, -40) }),
    /level\.glb cannot be read as glTF/,
  ],
  [
    'a buffer cut short',
    async () => ({ ...(await gltf(plain)), 'maps/my level.bin': new Uint8Array(8) }),
    /buffer 0 is cut short/,
  ],
  ['a missing buffer', referringTo('gone.bin'), /maps\/gone\.bin cannot be read/],
  ['a buffer on the network', referringTo('https://example.invalid/level.bin'), /only to files in its own folder/],
  ['a buffer outside its folder', referringTo('%2E%2E/level.bin'), /only to files in its own folder/],
  ['a marker of no known kind', withNodes('hl_valut_main'), /"hl_valut_main".*door, vault, exit, spawn/],
  ['a door that is a cube', withNodes('hl_door_odd'), /not a flat, upright door/],
  [
    'an obstacle of no size',
    () => glb((parts) => [plain(parts), parts.empty('hl_obstacle_gate')]),
    /marked by a mesh of its size/,
  ],
])('a file with %s is refused', async (_, files, message) => {
  const error = await load(await files()).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(message);
});
