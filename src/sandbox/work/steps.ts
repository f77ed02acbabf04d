import type { Plugin } from '../../api/plugin.ts';
import type { Overrides, TimedCommand } from '../../core/commands.ts';
import type { Scene } from '../../scene/index.ts';
import { applyInOrder, scenesAlong } from '../session/tuning.ts';
import { type Draft, sceneOf } from './draft.ts';
import type { Step } from './types.ts';

export function firstStep(draft: Draft, run: Partial<Step> = {}): Step {
  return { label: 'opening', draft, base: draft, seed: 1, overrides: {}, commands: [], ...run };
}

export function isSetting(command: TimedCommand): command is TimedCommand & { type: 'set' } {
  return command.type === 'set';
}

/** Whether two steps are the very same run, wherever their playheads are. */
export function isSameRun(a: Step, b: Step): boolean {
  return a.draft === b.draft && a.seed === b.seed && a.overrides === b.overrides && a.commands === b.commands;
}

export function isSameValues(a: Overrides, b: Overrides): boolean {
  return Object.keys({ ...a, ...b }).every((path) => a[path] === b[path]);
}

/** The scene with every value that the user has tuned, whenever in the run it was set. */
export function tunedSceneOf({ draft, overrides, commands }: Step, plugins: readonly Plugin[]): Scene {
  const start = applyInOrder(sceneOf(draft, plugins), overrides, plugins);
  const scenes = scenesAlong(start, commands.filter(isSetting), plugins);
  return scenes[scenes.length - 1].scene;
}
