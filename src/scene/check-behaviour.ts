import type { Plugin } from '../api/plugin.ts';
import { findFaults } from '../plugins/find-faults.ts';
import { placesIn } from './locate.ts';
import { catalogueFor } from './resolve/behaviour.ts';
import type { Scene } from './scene.ts';
import type { Problem } from './survey.ts';

/** What is wrong with the behaviour that a scene and its plugins add. None of it stops a run. */
export function checkBehaviour(scene: Scene, plugins: readonly Plugin[] = []): Problem[] {
  const inScene = placesIn(scene);
  return findFaults(catalogueFor(scene.extensions, plugins)).map(({ plugin, path, message }) => {
    const placeOf = plugin ? placesIn({ file: `plugin ${plugin}`, text: null }) : inScene;
    return { severity: 'warning', message: `${placeOf(path)}: ${message}` };
  });
}
