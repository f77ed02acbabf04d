import { MathUtils, Matrix4 } from 'three';
import { type Thing, thingsIn } from '../../core/things.ts';
import { EYE_HEIGHT } from '../../core/units.ts';
import { type Heading, type Point, Vec3 } from '../../core/vec3.ts';
import { openBarriers } from '../../level/barriers.ts';
import { castRay } from '../../level/sight.ts';
import { around, raised } from '../view/draw/ink.ts';
import { ALONG_Z, type Model, pair, part, standing } from '../view/draw/model.ts';
import { ALARM_RED, GO_GREEN, STATE_COLOURS } from '../view/palette.ts';
import type { Picture } from '../view/picture.ts';
import type { Building } from '../view/place/building.ts';
import { GUNMETAL, WALL_REACH } from '../view/place/fixture-models.ts';
import type { Depiction, Painter } from './depiction.ts';

const BEAM = '#59d0ff';
const RAYS = 20;
const TILT = new Matrix4().makeRotationX(0.35);
/** Metres below a camera within which its floor is looked for. */
const DEEPEST = 30;

// Larger than life, so that it reads from the usual distance.
const MOUNT: Model = [part('ball', GUNMETAL, [0, 0, 0], [0.24, 0.24, 0.24])];
const HOUSING: Model = [
  part('soft', '#f1f1ee', [0, 0, 0.36], [0.3, 0.27, 0.62]),
  part('box', '#c9ccd2', [0, 0.16, 0.42], [0.36, 0.04, 0.72]),
  part('tube', '#12141a', [0, 0, 0.68], [0.22, 0.1, 0.22], ALONG_Z),
];
const lamp = (colour: string): Model => [part('spark', colour, [0, 0.24, 0.2], [0.15, 0.15, 0.15])];
const LAMPS = new Map([BEAM, STATE_COLOURS.ALERT, ALARM_RED].map((colour) => [colour, lamp(colour)]));

const DESK: Model = [
  part('box', '#3c4556', [0, 0.72, 0.25], [1.6, 0.08, 0.5]),
  ...pair((side) => part('box', GUNMETAL, [side * 0.72, 0.35, 0.25], [0.08, 0.7, 0.44])),
  part('box', '#12141a', [0, 1.26, 0.1], [1.6, 0.95, 0.1]),
];
const screens = (colour: string): Model =>
  [1.03, 1.49].flatMap((y) => [-0.51, 0, 0.51].map((x) => part('glow', colour, [x, y, 0.1], [0.45, 0.38, 0.13])));
const SCREENS = [screens(BEAM), screens('#262b35')];

interface CameraState {
  yaw: number;
  live: boolean;
  colour: string;
  watcher: unknown;
  knownTo: number;
}

const yawOf = ([x, z]: Heading): number => Math.atan2(x, z);
const valuesOf = ({ placed }: Picture, { id }: Thing, component: string): Record<string, unknown> | undefined =>
  placed.find(({ key }) => key === id)?.view?.components[component];

/** The editor's picture has no run behind it, and shows each camera in the middle of its sweep. */
function stateOf(picture: Picture, camera: Thing): CameraState {
  const [x, z] = camera.facing as Heading;
  const {
    faceX = x,
    faceZ = z,
    live = camera.on,
    awareness = 0,
    watcher,
    knownTo = 0,
  } = valuesOf(picture, camera, 'camera') ?? {};
  const colour = Number(awareness) >= 1 ? ALARM_RED : Number(awareness) > 0 ? STATE_COLOURS.ALERT : BEAM;
  return { yaw: yawOf([Number(faceX), Number(faceZ)]), live: Boolean(live), colour, watcher, knownTo: Number(knownTo) };
}

/** The ground under a camera, and the edge of where on that floor it would see a head, over an arc. */
function footprint(picture: Picture, camera: Thing, yaw: number, degrees: number): { foot: Point; edge: Point[] } {
  const lens = new Vec3().load(around(raised(camera.at, -0.05), yawOf(camera.facing as Heading), 0.05));
  const { level } = picture;
  const open = openBarriers(picture.moment.current);
  const below = new Vec3(lens.x, lens.y - DEEPEST, lens.z);
  const foot: Point = [lens.x, level && castRay(level, open, lens, below) ? below.y : Math.min(0, lens.y), lens.z];
  const reach = Math.sqrt(Math.max(0, Number(camera.range) ** 2 - (lens.y - foot[1] - EYE_HEIGHT) ** 2));
  const edge = Array.from({ length: RAYS + 1 }, (_, i): Point => {
    const end = new Vec3().load(
      around(raised(foot, EYE_HEIGHT), yaw + MathUtils.degToRad(degrees) * (i / RAYS - 0.5), reach),
    );
    if (level) castRay(level, open, lens, end);
    return [end.x, foot[1], end.z];
  });
  return { foot, edge };
}

function figure(camera: Thing): Painter {
  return (picture) => {
    const { things, ink } = picture;
    const { yaw, live, colour, watcher } = stateOf(picture, camera);
    const place = standing(camera.at, yaw).multiply(TILT);
    things.draw(MOUNT, place);
    things.draw(HOUSING, place, live ? 1 : 0.45);
    if (!live) return;
    things.draw(LAMPS.get(colour) as Model, place);
    const { foot, edge } = footprint(picture, camera, yaw, Number(camera.fieldOfView));
    // With nobody at its monitor, it is no danger for now.
    ink.pen(colour, camera.monitor && watcher === null ? 0.12 : 0.4);
    for (let i = 0; i < RAYS; i++) ink.triangle(foot, edge[i], edge[i + 1], 0.25);
  };
}

function monitor(thing: Thing, _index: number, building: Building): Painter {
  const wall = building.wallNear(thing.at, WALL_REACH) ?? { at: around(thing.at, Math.PI, 1), yaw: 0 };
  const place = standing(wall.at, wall.yaw);
  return (picture) => {
    picture.things.draw(DESK, place);
    picture.things.draw(SCREENS[Number(valuesOf(picture, thing, 'monitor')?.off ?? 0)], place);
  };
}

/** Each camera's whole sweep, the wire to its monitor, and who knows of it. */
const sweeps: Painter = (picture, hud) => {
  const { scene, overInk, shows } = picture;
  for (const camera of thingsIn(scene, 'cameras').filter(({ at }) => shows(at))) {
    const { live, watcher, knownTo } = stateOf(picture, camera);
    const degrees = Math.min(360, Number(camera.sweep) + Number(camera.fieldOfView));
    const { foot, edge } = footprint(picture, camera, yawOf(camera.facing as Heading), degrees);
    const wired = thingsIn(scene, 'monitors').find(({ id }) => id === camera.monitor);
    const colour = live && (watcher || !wired) ? BEAM : GO_GREEN;
    overInk.pen(colour, 0.9).path([foot, ...edge, foot], 0.12);
    if (wired) overInk.pen(colour, 0.35).dashes(foot, wired.at, 0.05);
    const knowing = scene.teams.filter((_, team) => knownTo & (1 << team)).map(({ name }) => name);
    const watched = wired ? (watcher ? `watched by ${watcher}` : 'unwatched') : 'watched from outside';
    hud.tag(
      foot,
      `${camera.id} · ${live ? watched : 'off'}\n${knowing.length > 0 ? `seen by ${knowing.join(', ')}` : 'not yet seen'}`,
      colour,
    );
  }
};

export default {
  things: {
    camera: {
      figure,
      tool: { label: 'Camera', hint: 'Click in front of a wall, and it is mounted there, facing out.', mountedAt: 2.4 },
    },
    monitor: {
      figure: monitor,
      tool: { label: 'Monitor', hint: 'Click where a guard stands to watch the cameras, and put one there.' },
    },
  },
  overlays: {
    cameras: { label: 'Camera sweeps', paint: sweeps, isOffered: (scene) => thingsIn(scene, 'cameras').length > 0 },
  },
  marks: { cameraReport: { glyph: '◉' }, monitorOff: { glyph: '⊘' }, cameraFound: { glyph: '◎' } },
} satisfies Depiction;
