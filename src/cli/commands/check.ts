import { InputError } from '../../core/errors.ts';
import { VERSION } from '../../core/version.ts';
import { count } from '../../lab/wording.ts';
import { walkableArea } from '../../level/inspect.ts';
import { checkBehaviour, checkPlacement } from '../../scene/index.ts';
import { print, printJson } from '../messages.ts';
import type { SceneOptions } from '../options.ts';
import { loadPlugins } from '../plugins.ts';
import { levelOf, readScene } from '../scenes.ts';

export async function check(argument: string, options: SceneOptions): Promise<void> {
  const plugins = await loadPlugins(options.plugin);
  const scene = await readScene(argument, options, plugins);
  const level = await levelOf(scene);
  const problems = [...checkPlacement(scene, level, plugins), ...checkBehaviour(scene, plugins)];
  const figures = {
    agents: scene.agents.length,
    walkableArea: Math.round(walkableArea(level)),
    coverPoints: level.cover.count,
  };
  if (options.json) {
    printJson({ version: VERSION, sceneHash: scene.hash, overrides: scene.overrides, ...figures, problems });
  }
  if (problems.length > 0) throw new InputError(problems.map(({ message }) => message).join('\n'));
  if (options.json) return;
  print(
    `${scene.file} is sound: ${count(figures.agents, 'agent')}, ${figures.walkableArea} m² of walkable ground, ` +
      `${count(figures.coverPoints, 'cover point')}.`,
  );
}
