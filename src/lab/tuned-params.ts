import type { Plugin } from '../api/plugin.ts';
import type { Overrides } from '../core/commands.ts';
import type { Scene } from '../scene/index.ts';
import { editsOf, mergeOverrides } from '../scene/overrides.ts';
import { valueAt } from '../scene/schema/walk.ts';

/** Every parameter that the best values were validated under, as one object that each of the scenes takes. */
export function tunedParams(scenes: Scene[], best: Overrides, plugins: Plugin[]): Overrides {
  const [first, ...others] = scenes.map((scene) => mergeOverrides(scene, best, plugins));
  const entries = editsOf(scenes[0], first, plugins).map(({ path, value }) => {
    if (others.every((params) => params[path.join('.')] === value)) return [path.join('.'), value];
    // An entry that was named by its id may have another index in each scene.
    const byId = path.map((key, depth) => {
      const id = typeof key === 'number' && valueAt(scenes[0].source, [...path.slice(0, depth + 1), 'id']);
      return id || key;
    });
    return [byId.join('.'), value];
  });
  return Object.fromEntries(entries);
}
