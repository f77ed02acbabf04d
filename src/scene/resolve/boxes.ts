import type { Path } from '../../core/data-path.ts';
import type { Box } from '../../core/geometry.ts';
import { SceneFault } from '../fault.ts';
import type { LevelFile } from '../schema/level.ts';
import { turnBox } from './shapes.ts';

export function resolveBox({ along, ...box }: LevelFile['boxes'][number], path: Path): Box {
  const { min, max } = box;
  const axis = min.findIndex((low, j) => low >= max[j]);
  if (axis < 0) return turnBox(box, along);
  const found = `in ${'xyz'[axis]} they are ${min[axis]} and ${max[axis]}`;
  throw new SceneFault(path, `"min" must be below "max" on every axis; ${found}.`);
}
