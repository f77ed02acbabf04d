import type { Path } from '../../core/data-path.ts';
import type { Look } from '../../core/geometry.ts';
import type { Point } from '../../core/vec3.ts';
import type { Edit } from '../../scene/edit-text.ts';
import type { Scene } from '../../scene/index.ts';
import type { Item } from './items.ts';

export interface Choices {
  look: Look;
  team: string;
  role: string;
}

export interface Placing extends Choices {
  scene: Scene;
  selected: Item | undefined;
  from: Point;
  /** The same as `from`, unless the tool spans. */
  to: Point;
}

export interface Tool {
  label: string;
  key?: string;
  hint: string;
  /** What lies between the two points that it takes. Without it, it takes one. */
  span?: 'line' | 'area';
  /** What the scene must gain first. */
  prepare?(scene: Scene, at: Point): Edit[];
  /** The list to add to, and the entries. Throws InputError. */
  place?(placing: Placing): [list: Path, ...entries: unknown[]];
}
