import type { Plugin } from '../../api/engine.ts';
import {
  cosineOf,
  distance,
  EYE_HEIGHT,
  type LevelSurvey,
  type Point,
  type ResolvedScene,
  thingsIn,
  toUnit,
  unknownName,
} from '../../api/engine.ts';
import type { Camera, Monitor } from './declarations.ts';
import { lensOf } from './lens.ts';

const camerasOf = (scene: ResolvedScene): readonly Camera[] => thingsIn(scene, 'cameras') as unknown as Camera[];
const monitorsOf = (scene: ResolvedScene): readonly Monitor[] => thingsIn(scene, 'monitors') as unknown as Monitor[];

/** Wires each camera that names no monitor to its team's first. */
export const prepare: NonNullable<Plugin['prepare']> = (scene, refuse) => {
  const teams = scene.teams.map(({ name }) => name);
  const monitors = monitorsOf(scene);
  const ids = monitors.map(({ id }) => id);
  for (const [list, things] of Object.entries({ monitors, cameras: camerasOf(scene) }))
    for (const [i, { team }] of things.entries())
      if (!teams.includes(team)) refuse([list, i, 'team'], unknownName('team', team, teams));
  for (const [i, camera] of camerasOf(scene).entries()) {
    if (!(Math.abs(camera.facing[0]) + Math.abs(camera.facing[1]) > 1e-6))
      refuse(['cameras', i, 'facing'], 'this is no direction. [0, 1] faces +z.');
    camera.monitor ??= monitors.find(({ team }) => team === camera.team)?.id;
    if (camera.monitor === undefined) continue;
    const monitor = monitors.find(({ id }) => id === camera.monitor);
    if (!monitor) refuse(['cameras', i, 'monitor'], unknownName('monitor', camera.monitor, ids));
    else if (monitor.team !== camera.team)
      refuse(
        ['cameras', i, 'monitor'],
        `"${monitor.id}" belongs to "${monitor.team}", and the camera to "${camera.team}".`,
      );
  }
};

/** Bearings to each side of the middle of a sweep, and distances along each, at which ground is looked for. */
const [BEARINGS, DISTANCES] = [6, 12];

function seesGround(scene: ResolvedScene, camera: Camera, survey: LevelSurvey): boolean {
  const { range, sweep, fieldOfView } = camera;
  const { blindSpot } = scene.tuning.camera;
  const lens = lensOf(camera);
  const [x, z] = toUnit(camera.facing);
  for (let bearing = 0; bearing <= 2 * BEARINGS; bearing++) {
    const degrees = (Math.min(360, sweep + fieldOfView) / 2) * (bearing / BEARINGS - 1);
    const [cos, sin] = [cosineOf(degrees), cosineOf(90 - degrees)];
    for (let step = 1; step <= DISTANCES; step++) {
      const flat = blindSpot + (range - blindSpot) * (step / DISTANCES) * (step / DISTANCES);
      for (let drop = 0; drop < range + EYE_HEIGHT; drop++) {
        const feet: Point = [
          lens[0] + (x * cos - z * sin) * flat,
          lens[1] - drop,
          lens[2] + (z * cos + x * sin) * flat,
        ];
        const head = survey.findHeadInView(lens, feet);
        if (!head) continue;
        const [dx, dy, dz] = head.map((value, axis) => value - lens[axis]);
        const apart = Math.sqrt(dx * dx + dz * dz);
        if (apart > blindSpot && apart * apart + dy * dy <= range * range) return true;
      }
    }
  }
  return false;
}

/** Someone on its side starts or patrols there, or may be sent there by a script or a host. */
function mayBeWatched({ agents, teams, scripts, tuning }: ResolvedScene, monitor: Monitor): boolean {
  const { relations } = teams[teams.findIndex(({ name }) => name === monitor.team)];
  const allies = teams.filter((_, index) => relations[index] === 'allied').map(({ name }) => name);
  const isNear = (point: Point): boolean => distance(point, monitor.at) <= tuning.camera.watchedWithin;
  return agents.some(
    ({ id, team, at, patrol, control }) =>
      allies.includes(team) &&
      ([at, ...patrol].some(isNear) || control === 'external' || scripts.some(({ agent }) => agent === id)),
  );
}

export const check: NonNullable<Plugin['check']> = (scene, survey) => {
  const { isInSolid, report } = survey;
  for (const [i, camera] of camerasOf(scene).entries()) {
    const site = { what: `camera "${camera.id}"`, at: camera.at, path: ['cameras', i, 'at'] };
    if (isInSolid(lensOf(camera)))
      report('error', site, 'is inside a wall or another solid, or faces into one. Put it on the surface, facing out.');
    else if (!seesGround(scene, camera, survey))
      report('warning', site, 'seems to see nowhere that anyone could stand. Check its facing, height and range.');
  }
  for (const [i, monitor] of monitorsOf(scene).entries()) {
    if (mayBeWatched(scene, monitor)) continue;
    const site = { what: `monitor "${monitor.id}"`, at: monitor.at, path: ['monitors', i, 'at'] };
    report('warning', site, `has nobody posted within ${scene.tuning.camera.watchedWithin} m to watch its cameras.`);
  }
};
