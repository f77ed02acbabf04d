import { Document, NodeIO } from '@gltf-transform/core';
import { ALL_EXTENSIONS } from '@gltf-transform/extensions';
import draco from 'draco3dgltf';
import { MeshoptEncoder } from 'meshoptimizer';
import { box, meshOf } from './fixtures.ts';

await MeshoptEncoder.ready;
export const io = new NodeIO()
  .registerExtensions(ALL_EXTENSIONS)
  .registerDependencies({ 'draco3d.encoder': await draco.createEncoderModule(), 'meshopt.encoder': MeshoptEncoder });

const unitCube = meshOf([box(0, 0, 0, 1, 1, 1)]);
export const sizeOf = ({ min, max }) => max.map((high, axis) => high - min[axis]);

/** A document with one unit cube, and `place` to add nodes that use it. */
export function model(build) {
  const document = new Document();
  const buffer = document.createBuffer();
  const accessor = (type, array) => document.createAccessor().setBuffer(buffer).setType(type).setArray(array);
  const primitive = document.createPrimitive().setAttribute('POSITION', accessor('VEC3', unitCube.positions));
  const cube = document.createMesh().addPrimitive(primitive.setIndices(accessor('SCALAR', unitCube.indices)));
  const scene = document.createScene();
  const empty = (name, parent = scene) => {
    const node = document.createNode(name);
    parent.addChild(node);
    return node;
  };
  const place = (solid, parent, name) =>
    empty(name, parent).setMesh(cube).setTranslation(solid.min).setScale(sizeOf(solid));
  build({ document, accessor, primitive, empty, place });
  return document;
}
