import { MathUtils } from 'three';
import type { Box } from '../../core/geometry.ts';
import type { Point } from '../../core/vec3.ts';
import type { Scene } from '../../scene/index.ts';
import { splitByAxis, tidy } from '../../scene/resolve/shapes.ts';
import { collectWalls, type Wall } from '../../scene/resolve/walls.ts';
import { validateLevel } from '../../scene/validate.ts';

// Metres.
export const GRID = 0.5;
export const FINE_GRID = 0.1;
const WALL_REACH = 1.2;

export function onGrid([x, y, z]: Point, step: number): Point {
  return [tidy(Math.round(x / step) * step), tidy(y), tidy(Math.round(z / step) * step)];
}

export function isOnTop({ min, max }: Box, [x, y, z]: Point): boolean {
  return Math.abs(max[1] - y) < 0.1 && x >= min[0] && x <= max[0] && z >= min[2] && z <= max[2];
}

export function wallsOf(scene: Scene): Wall[] {
  return collectWalls(validateLevel(scene.source));
}

/** The nearest place on a wall within `reach`. */
export function onWall(
  walls: readonly Wall[],
  point: Point,
  reach = WALL_REACH,
): { at: Point; along: 'x' | 'z' } | null {
  const places = walls
    .filter(({ y, height }) => point[1] > y - 0.5 && point[1] < y + height - 0.5)
    .map(({ along, line, start, end }) => {
      const [lengthwise, across] = splitByAxis(along, point);
      const middle = MathUtils.clamp(lengthwise, start, end);
      const at: Point = along === 'x' ? [middle, point[1], line] : [line, point[1], middle];
      return { at, along, gap: Math.hypot(lengthwise - middle, across - line) };
    });
  return places.filter(({ gap }) => gap <= reach).sort((a, b) => a.gap - b.gap)[0] ?? null;
}

/** `to`, moved so that the line from `from` runs along x or z. */
export function straightened(from: Point, to: Point): Point {
  return Math.abs(to[0] - from[0]) >= Math.abs(to[2] - from[2]) ? [to[0], to[1], from[2]] : [from[0], to[1], to[2]];
}
