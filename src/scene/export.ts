import type { Plugin } from '../api/plugin.ts';
import { append } from './edit-text.ts';
import { formatScene, onOneLine } from './format.ts';
import { followPath, treeOf } from './locate.ts';
import { editsOf, effectiveSource } from './overrides.ts';
import type { Scene } from './scene.ts';
import { valueAt } from './schema/walk.ts';

/** The scene's text with its overrides written in. Comments and layout are kept. */
export function exportScene(scene: Scene, plugins: readonly Plugin[] = []): string {
  const source = effectiveSource(scene, plugins);
  if (scene.text === null) return formatScene(source);
  return editsOf(scene, scene.overrides, plugins).reduce((text, { path }) => {
    const { depth, node } = followPath(treeOf(text), path);
    const isNewKey = node.type === 'object' && depth < path.length;
    const value = onOneLine(valueAt(source, path.slice(0, isNewKey ? depth + 1 : depth)));
    if (isNewKey) return append(text, node, `${JSON.stringify(path[depth])}: ${value}`);
    return text.slice(0, node.offset) + value + text.slice(node.offset + node.length);
  }, scene.text);
}
