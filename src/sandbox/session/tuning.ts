import type { Overrides, TimedCommand } from '../../core/commands.ts';
import type { Plugin } from '../../roles/extensions.ts';
import { packScene, type Scene, unpackScene, withOverrides } from '../../scene/index.ts';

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

export function valuesSetBy(commands: readonly TimedCommand[]): Overrides {
  return Object.fromEntries(commands.flatMap((next) => (next.type === 'set' ? [[next.path, next.value]] : [])));
}
