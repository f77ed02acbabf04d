import type { Overrides } from '../core/commands.ts';
import type { Scene } from '../scene/index.ts';
import { quote } from './wording.ts';

export interface RunAddress {
  scene: Scene;
  seed: number;
  /** All that had an effect: the scene's own and the varied. */
  overrides: Overrides;
  /** A moment of the run, and whom to watch in it. */
  tick?: number;
  agent?: string | null;
}

export function commandFor(
  verb: string,
  { scene, seed, overrides, tick, agent }: RunAddress,
  more: string[] = [],
): string {
  const file = scene.file.startsWith('-') ? `./${scene.file}` : scene.file;
  const moment = [...(tick === undefined ? [] : ['--tick', String(tick)]), ...(agent ? ['--agent', agent] : [])];
  const settings = Object.entries(overrides).flatMap(([path, value]) => ['--set', `${path}=${value}`]);
  return ['heistlab', verb, file, '--seed', String(seed), ...moment, ...settings, ...more].map(quote).join(' ');
}

/** Gives the command that opens a run, of the scene that a result calls `scene`. */
export type Opener = (moment: { scene?: string; seed: number; tick?: number; agent?: string | null }) => string;

export function labelOf(scene: Scene, scenes: Scene[]): string {
  const unique = (['name', 'file'] as const).find((key) =>
    scenes.every((other) => other === scene || other[key] !== scene[key]),
  );
  return unique ? scene[unique] : `${scene.name} ${scenes.indexOf(scene) + 1}`;
}

/** `more` is added to each command, such as `['--plugin', 'grenadier.js']`. */
export function openerFor(given: Scene | Scene[], more: string[] = []): Opener {
  const scenes = [...new Set([given].flat())];
  return ({ scene: label, seed, tick, agent }) => {
    const scene = scenes.find((each) => labelOf(each, scenes) === label) ?? scenes[0];
    return commandFor('open', { scene, seed, overrides: scene.overrides, tick, agent }, more);
  };
}
