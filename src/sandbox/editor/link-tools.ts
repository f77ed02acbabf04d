import { InputError } from '../../core/errors.ts';
import type { Box, LinkKind } from '../../core/geometry.ts';
import { boxAround } from '../../core/turning.ts';
import type { Point } from '../../core/vec3.ts';
import { APPEND } from '../../scene/edit-text.ts';
import type { Scene } from '../../scene/index.ts';
import { tidy } from '../../scene/resolve/shapes.ts';
import { STOREY_HEIGHT, WALL_THICKNESS } from '../../scene/schema/level.ts';
import { freeId } from './changes.ts';
import { isOnTop, onWall, straightened, wallsOf } from './snap.ts';
import type { Tool } from './tool.ts';

// Metres.
const LEAST_RISE = 0.5;
const HOLE = { width: 2, top: 2.4 };
const SHUTTER_HEIGHT = 3;

/** The height of the next surface above or below `y` at a place, or a storey away where no box has one. */
function nextSurface({ level }: Scene, [x, , z]: Point, y: number, direction: 1 | -1): number {
  const tops = level.boxes.filter((box) => isOnTop(box, [x, box.max[1], z])).map(({ max }) => max[1]);
  const rises = tops.map((top) => (top - y) * direction).filter((rise) => rise > LEAST_RISE);
  return tidy(y + direction * (rises.length > 0 ? Math.min(...rises) : STOREY_HEIGHT));
}

function linkTool(kind: LinkKind, label: string, hint: string): Tool {
  return {
    label,
    hint,
    span: 'line',
    place({ scene, from, to }) {
      // On a mesh the pointer has found the height already.
      const isLevel = kind === 'mantle' || Math.abs(to[1] - from[1]) > LEAST_RISE;
      const y = isLevel ? to[1] : nextSurface(scene, to, from[1], kind === 'ladder' ? 1 : -1);
      return [['level', 'links'], { id: freeId(scene, kind), kind, from, to: straightened(from, [to[0], y, to[2]]) }];
    },
  };
}

function written({ min, max, along }: Box): object {
  return { min: min.map(tidy), max: max.map(tidy), along: along?.map(tidy) };
}

function wallAt(scene: Scene, point: Point): NonNullable<ReturnType<typeof onWall>> {
  const place = onWall(wallsOf(scene), point);
  if (!place) throw new InputError('A weak wall goes in a wall. Put it on one.');
  return place;
}

/** The ways through a level that are not a walk, and what may come to bar them. */
export const LINK_TOOLS: Record<string, Tool> = {
  ladder: linkTool('ladder', 'Ladder', 'Drag from its foot to the place on the plan where it lands above.'),
  drop: linkTool('drop', 'Drop', 'On the upper storey, drag from the brink out to where it lands.'),
  mantle: linkTool('mantle', 'Mantle', 'Drag across low cover or a window, from one side to the other.'),
  obstacle: {
    label: 'Obstacle',
    span: 'line',
    hint: 'Drag from end to end. Its properties make it glass, breakable or absent at the start.',
    place({ scene, from, to }) {
      const end = straightened(from, to);
      const [dx, dz] = [end[0] - from[0], end[2] - from[2]];
      if (dx === 0 && dz === 0) throw new InputError('Drag an obstacle from one end to the other.');
      const size = [Math.hypot(dx, dz), WALL_THICKNESS] as const;
      const box = boxAround([from[0] + dx / 2, from[2] + dz / 2], [dx, dz], size, from[1], from[1] + SHUTTER_HEIGHT);
      return [['level', 'obstacles'], { id: freeId(scene, 'obstacle'), ...written(box) }];
    },
  },
  weakWall: {
    label: 'Weak wall',
    hint: "Click on a wall. A team's charges can breach it there.",
    prepare: (scene, at) => [{ path: ['level', 'gaps', APPEND], value: { at: wallAt(scene, at).at, ...HOLE } }],
    place({ scene, from }) {
      const { at, along } = wallAt(scene, from);
      const box = boxAround([at[0], at[2]], along, [HOLE.width, WALL_THICKNESS], at[1], at[1] + HOLE.top);
      return [['level', 'obstacles'], { id: freeId(scene, 'weak wall'), ...written(box), health: 800, look: 'wall' }];
    },
  },
};
