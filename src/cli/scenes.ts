import { existsSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { Plugin } from '../api/plugin.ts';
import type { Overrides } from '../core/commands.ts';
import { InputError, unknownName } from '../core/errors.ts';
import { MESH_FILE } from '../core/geometry.ts';
import { matchName } from '../core/names.ts';
import type { Level } from '../level/level.ts';
import { assertPlacement, loadScene, type Scene, withOverrides } from '../scene/index.ts';
import { SHIPPED_NAMES, shippedSceneText } from '../scene/shipped.ts';
import type { Trace } from '../sim/trace.ts';
import { isTrace } from '../sim/trace-signature.ts';
import { bakeCached } from './bake-cache.ts';
import { collect, peekInput, readInput } from './input.ts';
import { say } from './messages.ts';
import type { SceneOptions } from './options.ts';
import { readOverrides } from './overrides.ts';

/** The shipped scene that this argument means. A file of the same name wins; a folder does not. */
export function shippedName(argument: string): string | undefined {
  if (MESH_FILE.test(argument)) {
    throw new InputError(
      `${argument} is a mesh, not a scene. To make a scene of it, run \`heistlab open\`, choose "Edit the level" in ` +
        "the menu and drop the mesh there. Or name it in a scene's level.mesh.file.",
    );
  }
  const exists = existsSync(argument);
  if (exists && !statSync(argument).isDirectory()) return undefined;
  const name = matchName(argument, SHIPPED_NAMES);
  if (name || exists || /[./\\]/.test(argument)) return name;
  throw new InputError(`There is no file ${argument}, and it is an ${unknownName('scene', argument, SHIPPED_NAMES)}`);
}

export function besideScene(file: string, path: string): string {
  const exact = resolve(dirname(file), path);
  return existsSync(exact) ? exact : resolve(dirname(file), path.trim());
}

/** A scene's bytes, or the outline of a trace, which may be of any size. */
export async function readSceneOrTrace(file: string): Promise<Uint8Array | Trace> {
  const { start, pieces } = await peekInput(file);
  if (!isTrace(start)) return collect(pieces, file);
  return (await import('../sim/trace.ts')).outlineTrace(pieces, file);
}

/** The scene that an argument names, with the trace that it came from if it names one. */
export async function readSubject(
  argument: string,
  overrides: Overrides,
  plugins: Plugin[],
): Promise<{ scene: Scene; trace: Trace | null }> {
  const shipped = shippedName(argument);
  const input = shipped ? await shippedSceneText(shipped) : await readSceneOrTrace(argument);
  if (typeof input !== 'string' && !(input instanceof Uint8Array)) {
    const trace = input;
    const { replayScene } = await import('../sim/trace.ts');
    return { scene: withOverrides({ ...replayScene(trace, plugins), file: argument }, overrides, plugins), trace };
  }
  const readFile = (path: string): Promise<Uint8Array> => readInput(besideScene(argument, path));
  const scene = await loadScene(input, { file: shipped ?? argument, readFile, plugins });
  return { scene: withOverrides(scene, overrides, plugins), trace: null };
}

/** What to play from its start: a scene, or a trace with its seed and commands. */
export async function readRun(
  argument: string,
  overrides: Overrides,
  plugins: Plugin[],
  seed?: number,
): Promise<{ scene: Scene; trace: Trace | null; seed: number }> {
  const { scene, trace } = await readSubject(argument, overrides, plugins);
  if (trace && trace.frames[0].tick > 0) throw new InputError(`${argument}: the trace starts in the middle of a run.`);
  return { scene, trace, seed: seed ?? trace?.header.seed ?? 1 };
}

export async function readScene(argument: string, options: SceneOptions, plugins: Plugin[]): Promise<Scene> {
  return (await readSubject(argument, await readOverrides(options), plugins)).scene;
}

/** Bakes a scene's level, refuses what cannot stand in it, and warns of what cannot be reached. */
export async function prepareLevel(scene: Scene, plugins: Plugin[]): Promise<Level> {
  const level = await levelOf(scene);
  for (const { message } of assertPlacement(scene, level, plugins)) say(`Warning: ${message}`);
  return level;
}

export async function levelOf(scene: Scene): Promise<Level> {
  try {
    return await bakeCached(scene.level);
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${scene.file}: level: ${error.message}`) : error;
  }
}
