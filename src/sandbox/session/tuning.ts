import type { Overrides, TimedCommand } from '../../core/commands.ts';
import { InputError } from '../../core/errors.ts';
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

type Setting = TimedCommand & { type: 'set' };
const verdicts = new WeakMap<Setting, boolean>();

/** A link or a trace may hold a value that the run refuses when its tick comes. */
function isAcceptable(setting: Setting, scene: Scene, plugins: readonly Plugin[]): boolean {
  if (!verdicts.has(setting)) {
    try {
      withOverrides(scene, { [setting.path]: setting.value }, plugins);
      verdicts.set(setting, true);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      verdicts.set(setting, false);
    }
  }
  return verdicts.get(setting) === true;
}

export function valuesSetBy(commands: readonly TimedCommand[], scene: Scene, plugins: readonly Plugin[]): Overrides {
  const settings = commands.filter((next) => next.type === 'set').filter((next) => isAcceptable(next, scene, plugins));
  return Object.fromEntries(settings.map(({ path, value }) => [path, value]));
}
