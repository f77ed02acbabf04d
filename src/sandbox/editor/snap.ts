import { MathUtils } from 'three';
import type { Along, Box } from '../../core/geometry.ts';
import { headingOf, intoFrame, middleOfBox } from '../../core/turning.ts';
import type { Point } from '../../core/vec3.ts';
import type { Scene } from '../../scene/index.ts';
import { joinAlong, splitAlong, tidy } from '../../scene/resolve/shapes.ts';
import { collectWalls, type Wall } from '../../scene/resolve/walls.ts';
import { validateLevel } from '../../scene/validate.ts';

// Metres.
export const GRID = 0.5;
export const FINE_GRID = 0.1;
const WALL_REACH = 1.2;

export function onGrid([x, y, z]: Point, step: number): Point {
  return [tidy(Math.round(x / step) * step), tidy(y), tidy(Math.round(z / step) * step)];
}

export function isOnTop(box: Box, [x, y, z]: Point): boolean {
  const { min, max } = box;
  const [middleX, middleZ] = middleOfBox(box);
  const offsets = intoFrame(headingOf(box.along), [x - middleX, z - middleZ]);
  return (
    Math.abs(max[1] - y) < 0.1 && offsets.every((offset, i) => Math.abs(offset) <= (max[2 * i] - min[2 * i]) / 2 + 1e-9)
  );
}

export const tidyAlong = (along: Along): Along =>
  typeof along === 'string' ? along : [tidy(along[0]), tidy(along[1])];

export function wallsOf(scene: Scene): Wall[] {
  return collectWalls(validateLevel(scene.source));
}

/** The nearest place on a wall within `reach`. */
export function onWall(walls: readonly Wall[], point: Point, reach = WALL_REACH): { at: Point; along: Along } | null {
  const places = walls
    .filter(({ y, height }) => point[1] > y - 0.5 && point[1] < y + height - 0.5)
    .map(({ along, line, start, end }) => {
      const [lengthwise, across] = splitAlong(along, point);
      const middle = MathUtils.clamp(lengthwise, start, end);
      const [x, z] = joinAlong(along, middle, line).map(tidy);
      const at: Point = [x, point[1], z];
      return { at, along: tidyAlong(along), gap: Math.hypot(lengthwise - middle, across - line) };
    });
  return places.filter(({ gap }) => gap <= reach).sort((a, b) => a.gap - b.gap)[0] ?? null;
}

/** The tangent, about 10 degrees, within which a line is taken to be meant along an axis. */
const NEARLY_STRAIGHT = 0.18;

/** `to`, moved so that a line from `from` that nearly runs along x or z does so. */
export function straightened(from: Point, to: Point): Point {
  const [dx, dz] = [Math.abs(to[0] - from[0]), Math.abs(to[2] - from[2])];
  if (dz <= dx * NEARLY_STRAIGHT) return [to[0], to[1], from[2]];
  return dx <= dz * NEARLY_STRAIGHT ? [from[0], to[1], to[2]] : to;
}
