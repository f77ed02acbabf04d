import type { Plugin } from '../../api/engine.ts';
import { type ResolvedScene, thingsIn, unknownName } from '../../api/engine.ts';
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

export const check: NonNullable<Plugin['check']> = (scene, { isInSolid, report }) => {
  for (const [i, camera] of camerasOf(scene).entries()) {
    if (!isInSolid(lensOf(camera))) continue;
    const site = { what: `camera "${camera.id}"`, at: camera.at, path: ['cameras', i, 'at'] };
    report('error', site, 'is inside a wall or another solid, or faces into one. Put it on the surface, facing out.');
  }
};
