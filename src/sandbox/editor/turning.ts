import type { Along } from '../../core/geometry.ts';
import { type Flat, headingOf, outOfFrame, toUnit } from '../../core/turning.ts';
import type { Edit } from '../../scene/edit-text.ts';
import type { Scene } from '../../scene/index.ts';
import { tidy } from '../../scene/resolve/shapes.ts';
import { valueAt } from '../../scene/schema/walk.ts';
import { write } from './changes.ts';
import type { Item } from './items.ts';
import { onWall, wallsOf } from './snap.ts';

/** Degrees. */
export const TURN_STEP = 15;
export const FINE_TURN = 1;

const SPANS = ['wall', 'stair', 'link', 'room', 'floor'];
const HAS_SIDES = ['room', 'floor', 'prop', 'box', 'obstacle'];

/** The key that holds its direction, if it has one. An opening in a wall turns with that wall. */
function directionKey(scene: Scene, { kind, path, handles }: Item): 'along' | 'facing' | null {
  if (HAS_SIDES.includes(kind) || (kind === 'door' && !onWall(wallsOf(scene), handles[0].at, 0.15))) return 'along';
  const hasFacing = kind === 'thing' && scene.kinds.some(({ list, fields }) => list === path[0] && 'facing' in fields);
  return kind === 'agent' || hasFacing ? 'facing' : null;
}

export function canTurn(scene: Scene, item: Item): boolean {
  return item.handles.length > 0 && (SPANS.includes(item.kind) || directionKey(scene, item) !== null);
}

/** About its middle, clockwise as seen from above. */
export function turnItem(scene: Scene, item: Item, degrees: number): Edit[] {
  const turn = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)] as const;
  const edits: Edit[] = [];
  if (SPANS.includes(item.kind)) {
    const [x, z] = [0, 2].map((axis) => (item.handles[0].at[axis] + item.handles[1].at[axis]) / 2);
    for (const handle of item.handles) {
      const [dx, dz] = outOfFrame(turn, [handle.at[0] - x, handle.at[2] - z]);
      // Rounding would otherwise leave a wall that is turned back a hair off its axis.
      const [east, south] = [x + dx, z + dz].map((metres) => nearRound(metres, 0.002));
      edits.push(write(handle, [east, handle.at[1], south]));
    }
  }
  const key = directionKey(scene, item);
  if (key === null) return edits;
  const path = [...item.path, key];
  const was = (valueAt(scene.source, path) as Along | undefined) ?? (key === 'along' ? 'x' : 'z');
  const heading: Flat = outOfFrame(turn, toUnit(headingOf(was)));
  const value = heading.map((part) =>
    Math.abs(part) < 0.002 ? 0 : Math.abs(part) > 0.999_99 ? Math.sign(part) : tidy(part),
  );
  const isUnturned = key === 'along' && item.kind !== 'door' && value[0] === 1;
  return [...edits, { path, value: isUnturned ? undefined : value }];
}

/** The nearest twentieth of a metre, if that is within `slack`. */
function nearRound(metres: number, slack: number): number {
  const round = Math.round(metres * 20) / 20;
  return Math.abs(round - metres) < slack ? round : metres;
}
