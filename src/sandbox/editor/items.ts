import type { Path } from '../../core/data-path.ts';
import type { Along, Box } from '../../core/geometry.ts';
import { matchName } from '../../core/names.ts';
import { type KindDescription, thingsIn } from '../../core/things.ts';
import { boundsOfBox, type Flat, headingOf, intoFrame, outOfFrame, toUnit } from '../../core/turning.ts';
import type { Point } from '../../core/vec3.ts';
import type { Scene } from '../../scene/index.ts';
import { groupsOf } from '../../scene/resolve/layers.ts';
import { boxesOfProp } from '../../scene/resolve/props.ts';
import { validateLevel } from '../../scene/validate.ts';
import { OWN_KINDS } from '../depictions/index.ts';
import { setupOf } from './setup.ts';

/** A point of an item that can be dragged. */
export interface Handle {
  path: Path;
  at: Point;
  /** Written as [x, z]. */
  flat?: boolean;
}

type ItemKind =
  | 'scene'
  | 'team'
  | 'wave'
  | 'agent'
  | 'approach'
  | 'room'
  | 'floor'
  | 'wall'
  | 'stair'
  | 'box'
  | 'prop'
  | 'door'
  | 'window'
  | 'gap'
  | 'link'
  | 'obstacle'
  | 'thing'
  | 'label';

/** An entry of the scene's text, as something to pick, move and edit. */
export interface Item {
  key: string;
  kind: ItemKind;
  /** What the id of a copy starts with, if not its kind. */
  stem?: string;
  name: string;
  path: Path;
  /** The points that move when it does. None for what has no place. */
  handles: Handle[];
  /** The points of its patrol. */
  route: Handle[];
  /** What a click on it must fall in; null for what is picked by its point. */
  bounds: Box | null;
}

export const OPENINGS: readonly ItemKind[] = ['door', 'window', 'gap'];

export function startsWith(path: Path, start: Path): boolean {
  return start.every((step, i) => step === path[i]);
}

/** A key of the scene format, as the label of a field. */
export function wordsOf(key: string): string {
  return key.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
}

/** What the editor calls a thing of a kind. */
export function wordFor({ name, noun }: KindDescription): string {
  return OWN_KINDS.get(name)?.tool?.label.toLowerCase() ?? noun;
}

function item(kind: ItemKind, name: string, path: Path, rest: Partial<Item> = {}): Item {
  return { key: JSON.stringify(path), kind, name, path, handles: [], route: [], bounds: null, ...rest };
}

function boundsOf(points: readonly Point[], margin: number, height: number): Box {
  const extreme = (pick: (...values: number[]) => number, axis: number): number =>
    pick(...points.map((point) => point[axis]));
  return {
    min: [extreme(Math.min, 0) - margin, extreme(Math.min, 1), extreme(Math.min, 2) - margin],
    max: [extreme(Math.max, 0) + margin, extreme(Math.max, 1) + height, extreme(Math.max, 2) + margin],
  };
}

/** The corners of a room or a floor, in order round it from `from`. */
export function cornersOfPlan({ from, to, along }: { from: Flat; to: Flat; along?: Along }): Flat[] {
  const heading = toUnit(headingOf(along));
  const [first, last] = [intoFrame(heading, from), intoFrame(heading, to)];
  return [from, outOfFrame(heading, [last[0], first[1]]), to, outOfFrame(heading, [first[0], last[1]])];
}

function planBounds(plan: Parameters<typeof cornersOfPlan>[0], y: number, height: number): Box {
  return boundsOf(
    cornersOfPlan(plan).map(([x, z]): Point => [x, y, z]),
    0,
    height,
  );
}

function pointItem(kind: ItemKind, name: string, path: Path, at: Point): Item {
  return item(kind, name, path, { handles: [{ path: [...path, 'at'], at }] });
}

/** An entry with no `at` is where the mesh marks it. */
function markedAt(id: string, resolved: readonly { id: string; at: Point }[]): Point {
  const match = matchName(
    id,
    resolved.map((entry) => entry.id),
  );
  return resolved.find((entry) => entry.id === match)?.at as Point;
}

function levelItems(scene: Scene): Item[] {
  const level = validateLevel(scene.source);
  function span(
    kind: ItemKind,
    list: string,
    i: number,
    ends: Record<string, readonly number[]>,
    y: number | null,
  ): Item {
    const path = ['level', list, i];
    const handles = Object.entries(ends).map(
      ([end, at]): Handle => ({
        path: [...path, end],
        at: y === null ? [at[0], at[1], at[2]] : [at[0], y, at[1]],
        flat: y !== null,
      }),
    );
    return item(kind, `${kind} ${i + 1}`, path, { handles });
  }
  const bounded = (made: Item, margin: number, height: number): Item => ({
    ...made,
    bounds: boundsOf(
      made.handles.map(({ at }) => at),
      margin,
      height,
    ),
  });
  return [
    ...level.doors.map(({ id, at }, i) =>
      pointItem('door', `door ${id}`, ['level', 'doors', i], at ?? markedAt(id, scene.level.doors)),
    ),
    ...level.windows.map(({ at }, i) => pointItem('window', `window ${i + 1}`, ['level', 'windows', i], at)),
    ...level.gaps.map(({ at }, i) => pointItem('gap', `gap ${i + 1}`, ['level', 'gaps', i], at)),
    ...level.links.map(({ id, kind, from, to }, i) => ({
      ...span('link', 'links', i, { from, to }, null),
      name: `${kind} ${id}`,
      stem: kind,
    })),
    // One that the mesh marks has no corners of its own to move.
    ...level.obstacles.map(({ id, min, max }, i) => ({
      ...span('obstacle', 'obstacles', i, min && max ? { min, max } : {}, null),
      name: `obstacle ${id}`,
      bounds: boundsOfBox(scene.level.obstacles?.[i] as Box),
    })),
    ...level.props.map((prop, i) => {
      const corners = boxesOfProp(prop, [])
        .map(boundsOfBox)
        .flatMap(({ min, max }) => [min, max]);
      return {
        ...pointItem('prop', `${prop.look} ${i + 1}`, ['level', 'props', i], prop.at),
        bounds: boundsOf(corners, 0, 0),
      };
    }),
    ...level.walls.map(({ from, to, y, thickness, height }, i) =>
      bounded(span('wall', 'walls', i, { from, to }, y), thickness / 2, height),
    ),
    ...level.rooms.map(({ name, from, to, y, height, along }, i) => ({
      ...span('room', 'rooms', i, { from, to }, y),
      bounds: planBounds({ from, to, along }, y, height),
      name: `room ${name ?? i + 1}`,
    })),
    ...level.floors.map(({ from, to, y, along }, i) => ({
      ...span('floor', 'floors', i, { from, to }, y),
      bounds: planBounds({ from, to, along }, y, 0),
    })),
    ...level.stairs.map(({ from, to, width }, i) =>
      bounded(span('stair', 'stairs', i, { from, to }, null), width / 2, 0),
    ),
    ...level.boxes.map(({ min, max }, i) => ({
      ...span('box', 'boxes', i, { min, max }, null),
      bounds: boundsOfBox(scene.level.boxes[i]),
    })),
  ];
}

export function listItems(scene: Scene): Item[] {
  const setup = setupOf(scene);
  let next = 0;
  const agents = groupsOf(setup).flatMap(({ entry, path }) => {
    const spec = scene.agents[next];
    next += entry.count;
    const at = entry.at ?? (entry.count > 0 ? spec.at : null);
    const name = entry.count === 1 ? spec.id : `${path[1]}.${entry.role} × ${entry.count}`;
    const route = entry.patrol.map((point, i) => ({ path: [...path, 'patrol', i], at: point }));
    return at ? { ...pointItem('agent', name, path, at), route } : [];
  });
  const teams = [...setup.teams].flatMap(([name, { waves, approaches }]) => [
    item('team', `team ${name}`, ['teams', name]),
    ...waves.map((_, i) => item('wave', `${name} wave ${i + 1}`, ['teams', name, 'waves', i])),
    ...approaches.map((points, i) => {
      const path = ['teams', name, 'approaches', i];
      return item('approach', `${name} approach ${i + 1}`, path, {
        handles: points.map((at, j) => ({ path: [...path, j], at })),
      });
    }),
  ]);
  return [
    item('scene', 'scene', []),
    ...teams,
    ...agents,
    ...scene.kinds.flatMap((kind) =>
      thingsIn(setup, kind.list).map(({ id, at }, i) => ({
        ...pointItem('thing', `${wordFor(kind)} ${id}`, [kind.list, i], at ?? markedAt(id, thingsIn(scene, kind.list))),
        stem: wordFor(kind),
      })),
    ),
    ...setup.labels.map(({ text, at }, i) => pointItem('label', `label ${text}`, ['labels', i], at)),
    ...levelItems(scene),
  ];
}
