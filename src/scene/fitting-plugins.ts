import type { Plugin } from '../api/plugin.ts';
import { InputError } from '../core/errors.ts';
import type { Catalogue } from '../plugins/catalogue.ts';
import { locatingFaults } from './locate.ts';
import { catalogueFor } from './resolve/behaviour.ts';
import type { Scene } from './scene.ts';

/** A scene is plain data, so its plugins are handed in again. This refuses a list that lacks what it was loaded with. */
export function catalogueOf(scene: Scene, plugins: readonly Plugin[]): Catalogue {
  const catalogue = locatingFaults(scene, () => catalogueFor(scene.extensions, plugins));
  const { params, things } = catalogue.words;
  const plugin = Object.keys(scene.params).find((name) => !params.has(name));
  const kind = scene.kinds.find(({ name }) => !things.has(name));
  const lacking = plugin ? `the plugin ${plugin}` : kind && `a plugin that defines ${kind.list}`;
  if (lacking) throw new InputError(`${scene.file} was loaded with ${lacking}. Give the same plugins here.`);
  return catalogue;
}
