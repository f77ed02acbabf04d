import { Color, Euler, Matrix4, Quaternion, Vector3 } from 'three';
import type { Along } from '../../../core/geometry.ts';
import { headingOf } from '../../../core/turning.ts';
import type { Point } from '../../../core/vec3.ts';
import type { Shape } from './shapes.ts';

/** One coloured shape, placed in its model's space. */
export interface Part {
  shape: Shape;
  colour: Color;
  matrix: Matrix4;
}

export type Model = readonly Part[];

export const QUARTER = Math.PI / 2;
/** The turn that lays a tube's axis along z. */
export const ALONG_Z: Point = [QUARTER, 0, 0];

export function part(shape: Shape, colour: string, centre: Point, size: Point, turn: Point = [0, 0, 0]): Part {
  const rotation = new Quaternion().setFromEuler(new Euler(...turn));
  const matrix = new Matrix4().compose(new Vector3(...centre), rotation, new Vector3(...size));
  return { shape, colour: new Color(colour), matrix };
}

/** A part on each side: `make` gets -1 and 1. */
export function pair(make: (side: number) => Part | Part[]): Part[] {
  return [-1, 1].flatMap(make);
}

/** Parts about `gap` apart over a length that is centred on 0. */
export function row(length: number, gap: number, make: (at: number, i: number, step: number) => Part | Part[]): Part[] {
  const count = Math.min(Math.max(Math.round(length / gap), 1), 200);
  const step = length / count;
  return Array.from({ length: count }, (_, i) => make((i + 0.5) * step - length / 2, i, step)).flat();
}

/** Where a model stands: its +z is turned by `yaw` toward +x. */
export function standing([x, y, z]: Point, yaw = 0): Matrix4 {
  return new Matrix4().makeRotationY(yaw).setPosition(x, y, z);
}

/** The yaw that lays a model's x axis along a line. */
export function yawAlong(along: Along | undefined): number {
  const [x, z] = headingOf(along);
  return along === 'z' ? QUARTER : Math.atan2(-z, x);
}

export function shade(colour: string, factor: number): string {
  return new Color(colour).multiplyScalar(factor).getStyle();
}
