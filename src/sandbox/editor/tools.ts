import type { Path } from '../../core/data-path.ts';
import { InputError } from '../../core/errors.ts';
import { capitalised } from '../../core/names.ts';
import { type Setting, settingType } from '../../core/settings.ts';
import type { KindDescription } from '../../core/things.ts';
import { normalOf } from '../../core/turning.ts';
import type { Point } from '../../core/vec3.ts';
import type { Scene } from '../../scene/index.ts';
import { tidy } from '../../scene/resolve/shapes.ts';
import { STOREY_HEIGHT } from '../../scene/schema/level.ts';
import { OWN_KINDS } from '../depictions/index.ts';
import { freeId } from './changes.ts';
import { wordFor } from './items.ts';
import { LINK_TOOLS } from './link-tools.ts';
import { isAlwaysNeutral } from './relations.ts';
import { onWall, straightened, wallsOf } from './snap.ts';
import type { Placing, Tool } from './tool.ts';

/** Metres from the middle of a wall to what is mounted on it. */
const OFF_WALL = 0.25;

function plan({ from, to }: Placing): object {
  return { from: [from[0], from[2]], to: [to[0], to[2]], y: from[1] || undefined };
}

/** In a mesh there are no walls to find, so the door goes where it is put. */
function opening({ scene, from }: Placing, noun: string): object {
  const place = onWall(wallsOf(scene), from);
  if (place) return { at: place.at, along: place.along };
  if (noun === 'door' && (scene.level.mesh || scene.source.level.boxes?.length)) return { at: from, along: 'x' };
  throw new InputError(`A ${noun} goes in a wall. Put it on one.`);
}

/** What a field with no default starts as, so that a new thing is not refused before it can be edited. */
function firstValue(setting: Setting, at: Point): unknown {
  const values = {
    number: setting.range?.[0] ?? 0,
    flag: false,
    text: setting.choices?.[0] ?? '',
    point: at,
    heading: [0, 1],
  };
  return values[settingType(setting)];
}

/** On the surface of the nearest wall, facing the point. With no wall near, it hangs over the point. */
function mounting(scene: Scene, [x, y, z]: Point, height: number): object {
  const wall = onWall(wallsOf(scene), [x, y, z]);
  if (!wall) return { at: [x, tidy(y + height), z] };
  const normal = normalOf(wall.along);
  const side = (x - wall.at[0]) * normal[0] + (z - wall.at[2]) * normal[1] < 0 ? -1 : 1;
  const [east, south] = normal.map((part) => tidy(part * side) || 0);
  return {
    at: [wall.at[0] + east * OFF_WALL, y + height, wall.at[2] + south * OFF_WALL].map(tidy),
    facing: [east, south],
  };
}

/** A device that belongs to a team goes to the defenders. */
const ownerIn = ({ teams }: Scene): string => (teams.find(({ goal }) => goal === 'defend') ?? teams[0]).name;

function thingTool(kind: KindDescription): Tool {
  const required = Object.entries(kind.fields).filter(([, field]) => field.default === undefined && !field.optional);
  return {
    label: capitalised(kind.noun),
    hint: `Click to place one. ${kind.about}`,
    ...OWN_KINDS.get(kind.name)?.tool,
    place({ scene, from }) {
      const fields = Object.fromEntries(
        required.map(([name, field]) => [name, name === 'team' ? ownerIn(scene) : firstValue(field, from)]),
      );
      const height = OWN_KINDS.get(kind.name)?.tool?.mountedAt;
      const mount = height === undefined ? {} : mounting(scene, from, height);
      return [[kind.list], { id: freeId(scene, wordFor(kind)), at: from, ...fields, ...mount }];
    },
  };
}

function patrol({ selected, from }: Placing): [Path, ...Point[]] {
  if (selected?.kind !== 'agent') throw new InputError('Select an agent first, then add the points of its patrol.');
  return [[...selected.path, 'patrol'], ...(selected.route.length === 0 ? [selected.handles[0].at] : []), from];
}

const LEVEL_TOOLS: Record<string, Tool> = {
  select: { label: 'Select', key: 'v', hint: 'Click to select, drag to move. Drag the ground to move the camera.' },
  room: {
    label: 'Room',
    key: 'r',
    span: 'area',
    hint: 'Drag from corner to corner.',
    place: (placing) => [['level', 'rooms'], plan(placing)],
  },
  floor: {
    label: 'Floor',
    key: 'f',
    span: 'area',
    hint: 'Drag from corner to corner.',
    place: (placing) => [['level', 'floors'], plan(placing)],
  },
  wall: {
    label: 'Wall',
    key: 'w',
    span: 'line',
    hint: 'Drag from end to end, at any angle.',
    place: (placing) => [['level', 'walls'], plan({ ...placing, to: straightened(placing.from, placing.to) })],
  },
  door: {
    label: 'Door',
    key: 'd',
    hint: 'Click on a wall.',
    place: (placing) => [['level', 'doors'], { id: freeId(placing.scene, 'door'), ...opening(placing, 'door') }],
  },
  window: {
    label: 'Window',
    key: 'n',
    hint: 'Click on a wall.',
    place: (placing) => [['level', 'windows'], opening(placing, 'window')],
  },
  stair: {
    label: 'Stairs',
    key: 's',
    span: 'line',
    hint: 'Drag from the foot to the head, about 6 m.',
    place: ({ from, to }) => [
      ['level', 'stairs'],
      { from, to: straightened(from, [to[0], tidy(from[1] + STOREY_HEIGHT), to[2]]) },
    ],
  },
  prop: {
    label: 'Crate',
    key: 'c',
    hint: 'Click to place a crate or other furniture.',
    place: ({ look, from }) => [['level', 'props'], { look, at: from }],
  },
};

const neutralTeam = (scene: Scene): string | undefined =>
  scene.teams.find(({ name }) => isAlwaysNeutral(scene, name))?.name;

function crowdOf(scene: Scene): string {
  const isTaken = scene.teams.some(({ name }) => name.toLowerCase() === 'public');
  return neutralTeam(scene) ?? (isTaken ? freeId(scene, 'public') : 'public');
}

const AGENT_TOOLS: Record<string, Tool> = {
  agent: {
    label: 'Agent',
    key: 'a',
    hint: 'Choose a team and a role, then click.',
    place: ({ team, role, from }) => [['teams', team, 'agents'], { role, at: from }],
  },
  civilian: {
    label: 'Civilian',
    key: 'i',
    hint: 'Click to place one in a neutral team. Its count makes it a crowd.',
    prepare: (scene) =>
      neutralTeam(scene) ? [] : [{ path: ['teams', crowdOf(scene)], value: { neutral: true, agents: [] } }],
    place: ({ scene, from }) => [['teams', crowdOf(scene), 'agents'], { role: 'civilian', at: from }],
  },
  patrol: { label: 'Patrol', key: 'p', hint: "Click each point of the selected agent's patrol.", place: patrol },
};

/** By name. Each kind of thing that the scene can list has one. */
export function toolsFor({ kinds }: Scene): Record<string, Tool> {
  const things = kinds.filter(({ derived }) => !derived).map((kind) => [`thing ${kind.name}`, thingTool(kind)]);
  return { ...LEVEL_TOOLS, ...LINK_TOOLS, ...Object.fromEntries(things), ...AGENT_TOOLS };
}
