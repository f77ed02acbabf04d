import {
  BoxGeometry,
  type BufferGeometry,
  CylinderGeometry,
  IcosahedronGeometry,
  type Material,
  MeshBasicMaterial,
  MeshLambertMaterial,
  PlaneGeometry,
  Vector3,
} from 'three';
import { ConvexGeometry } from 'three/addons/geometries/ConvexGeometry.js';
import { contactShadowMaterial, tiledMaterial } from './materials.ts';

export interface ShapeKind {
  geometry: () => BufferGeometry;
  material: () => Material;
  casts?: boolean;
}

function chamferedBox(): BufferGeometry {
  const corners = [-1, 1].flatMap((x) => [-1, 1].flatMap((y) => [-1, 1].map((z) => new Vector3(x, y, z))));
  const points = corners.flatMap((corner) =>
    [0, 1, 2].map((axis) => new Vector3(0.38, 0.38, 0.38).setComponent(axis, 0.5).multiply(corner)),
  );
  return new ConvexGeometry(points);
}

const cube = (): BufferGeometry => new BoxGeometry();
const ball = (): BufferGeometry => new IcosahedronGeometry(0.5, 1);
const lit = (): Material => new MeshLambertMaterial({ flatShading: true });
const unlit = (): Material => new MeshBasicMaterial();

/** Everything is drawn from these, each one metre across, so the draw calls do not grow with the scene. */
export const SHAPES = {
  box: { geometry: cube, material: lit, casts: true },
  soft: { geometry: chamferedBox, material: lit, casts: true },
  tube: { geometry: () => new CylinderGeometry(0.5, 0.5, 1, 14), material: lit, casts: true },
  ball: { geometry: ball, material: lit, casts: true },
  taper: {
    geometry: () => new CylinderGeometry(0.54, Math.SQRT1_2, 1, 4).rotateY(Math.PI / 4),
    material: lit,
    casts: true,
  },
  glow: { geometry: cube, material: unlit },
  spark: { geometry: () => new IcosahedronGeometry(0.5), material: unlit },
  haze: {
    geometry: ball,
    material: () => new MeshLambertMaterial({ transparent: true, opacity: 0.42, depthWrite: false }),
  },
  pane: {
    geometry: cube,
    material: () => new MeshLambertMaterial({ transparent: true, opacity: 0.4, depthWrite: false }),
  },
  chequer: { geometry: cube, material: () => tiledMaterial([1.25, 1.25], { chequer: 0.17, joint: 0.14, grain: 0.05 }) },
  paving: { geometry: cube, material: () => tiledMaterial([1.5, 1.5], { joint: 0.28, grain: 0.1 }) },
  planks: { geometry: cube, material: () => tiledMaterial([2.2, 0.3], { joint: 0.2, grain: 0.2, stagger: 0.37 }) },
  weave: { geometry: cube, material: () => tiledMaterial([0.6, 0.6], { chequer: 0.07, grain: 0.05 }) },
  asphalt: { geometry: cube, material: () => tiledMaterial([0.25, 0.25], { grain: 0.06 }) },
  contact: { geometry: () => new PlaneGeometry().rotateX(-Math.PI / 2), material: contactShadowMaterial },
} satisfies Record<string, ShapeKind>;

export type Shape = keyof typeof SHAPES;
