import type { Path } from '../../core/data-path.ts';
import type { Box, Look } from '../../core/geometry.ts';
import type { Point } from '../../core/vec3.ts';
import { SceneFault } from '../fault.ts';
import { type LevelFile, LOW_COVER_HEIGHT } from '../schema/level.ts';
import { boxOver, turnBox } from './shapes.ts';

export const PROP_SIZES: Partial<Record<Look, Point>> = {
  pillar: [0.8, 3.4, 0.8],
  counter: [3, LOW_COVER_HEIGHT, 0.8],
  desk: [1.8, LOW_COVER_HEIGHT, 0.9],
  shelf: [2.4, 2.2, 0.6],
  bench: [2, LOW_COVER_HEIGHT, 0.6],
  planter: [2, LOW_COVER_HEIGHT, 1],
  plinth: [1.2, LOW_COVER_HEIGHT, 1.2],
  table: [2.6, LOW_COVER_HEIGHT, 1.4],
  slots: [3.2, 1.9, 0.9],
  crate: [1.2, LOW_COVER_HEIGHT, 1.2],
  car: [4.2, 1.2, 1.8],
  van: [5.2, 2.3, 2.1],
};

export function boxesOfProp(
  { look, at, size, turned, along, count, step }: LevelFile['props'][number],
  path: Path,
): Box[] {
  const measures = size ?? PROP_SIZES[look];
  if (!measures) throw new SceneFault(path, `a "${look}" has no usual size. Give "size" as [x, y, z].`);
  if (count > 1 && !step) throw new SceneFault(path, 'a "count" needs a "step", as [x, z] from one to the next.');
  const [width, height, depth] = turned ? measures.toReversed() : measures;
  const [stepX, stepZ] = step ?? [0, 0];
  return Array.from({ length: count }, (_, i) => {
    const [x, z] = [at[0] + stepX * i, at[2] + stepZ * i];
    return turnBox(
      boxOver([x - width / 2, z - depth / 2, x + width / 2, z + depth / 2], at[1], at[1] + height, look),
      along,
    );
  });
}
