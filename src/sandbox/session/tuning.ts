import type { Plugin } from '../../api/plugin.ts';
import type { Overrides, TimedCommand } from '../../core/commands.ts';
import { InputError } from '../../core/errors.ts';
import { packScene, type Scene, unpackScene, withOverrides } from '../../scene/index.ts';
import { sceneAfterSet } from '../../sim/set-command.ts';

/** One at a time, since a later value may cover an earlier one, and together they would be refused for that. */
export function applyInOrder(scene: Scene, overrides: Overrides, plugins: readonly Plugin[]): Scene {
  return Object.entries(overrides).reduce(
    (last, [path, value]) => withOverrides(last, { [path]: value }, plugins),
    scene,
  );
}

export function withoutOverrides(scene: Scene, plugins: readonly Plugin[]): Scene {
  return Object.keys(scene.overrides).length ? unpackScene({ ...packScene(scene), overrides: {} }, plugins) : scene;
}

/** The scene in force from each `set` on. One that the run refuses when its tick comes is left out. */
export function scenesAlong(
  start: Scene,
  settings: readonly (TimedCommand & { type: 'set' })[],
  plugins: readonly Plugin[],
): { tick: number; scene: Scene }[] {
  const scenes = [{ tick: 0, scene: start }];
  for (const setting of settings) {
    try {
      scenes.push({ tick: setting.tick, scene: sceneAfterSet(scenes[scenes.length - 1].scene, setting, plugins) });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
  }
  return scenes;
}
