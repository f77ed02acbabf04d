import type { Plugin } from '../api/plugin.ts';
import { checkOptions, InputError } from '../core/errors.ts';
import type { TriangleMesh } from '../core/geometry.ts';
import type { MarkedMesh } from '../level/mesh/markers.ts';
import { checkPlugins } from './check-plugins.ts';
import { hashScene } from './hash.ts';
import { LIMITS } from './limits.ts';
import { locatingFaults, type Origin, placesIn } from './locate.ts';
import { parseText, textOf } from './read-text.ts';
import { extensionsOf } from './resolve/behaviour.ts';
import { define } from './resolve/layers.ts';
import { labelsOfRooms, resolveLevel } from './resolve/level.ts';
import { resolveScene, roomsOf } from './resolve/scene.ts';
import type { Scene } from './scene.ts';
import type { LevelFile } from './schema/level.ts';
import type { SceneSource, Setup } from './schema/scene.ts';
import { respell } from './spelling.ts';
import { validateLevel, validateSetup } from './validate.ts';

export interface LoadOptions {
  /** The name to give in messages. */
  file?: string;
  /** Reads a file that the scene refers to, by its path from the scene. */
  readFile?: (relativePath: string) => Promise<Uint8Array>;
  /** A host's own triangles, in metres with y up. They take the place of any mesh file. */
  mesh?: Record<keyof TriangleMesh, ArrayLike<number>>;
  plugins?: readonly Plugin[];
}

interface Checked extends Origin {
  source: SceneSource;
  setup: Setup;
  level: LevelFile;
}

function stringify(input: object, file: string): string {
  try {
    return JSON.stringify(input);
  } catch (error) {
    throw new InputError(`${file}: the scene is not plain data: ${(error as Error).message}`);
  }
}

/** Everything that can be known before the mesh is read. */
export function checkSource(input: string | Uint8Array | object, file: string, plugins: readonly Plugin[]): Checked {
  checkPlugins(plugins);
  const isText = typeof input === 'string' || input instanceof Uint8Array;
  const text = textOf(isText ? input : stringify(input, file), file);
  const origin = { file, text: isText ? text : null };
  const source = parseText(text, file) as SceneSource;
  return locatingFaults(origin, () => {
    validateSetup(source, plugins);
    const level = validateLevel(source);
    respell(source, plugins);
    return { ...origin, source, setup: validateSetup(source, plugins), level };
  });
}

export function assemble(checked: Checked, marked: MarkedMesh | null, plugins: readonly Plugin[]): Scene {
  const { file, text, source, setup, level } = checked;
  return locatingFaults(checked, () => {
    const markers = marked?.markers ?? [];
    const extensions = extensionsOf(setup);
    const ground = {
      level: resolveLevel(level, marked),
      rooms: roomsOf(level),
      roomLabels: labelsOfRooms(level),
      markers,
    };
    const resolved = resolveScene(define(setup, extensions, plugins), ground);
    return { ...resolved, file, text, source, hash: hashScene(source, marked), overrides: {}, extensions, markers };
  });
}

async function loadMesh(checked: Checked, readFile: LoadOptions['readFile']): Promise<MarkedMesh | null> {
  const { mesh } = checked.level;
  if (!mesh) return null;
  try {
    if (!readFile) throw new InputError(`"${mesh.file}" cannot be read from here: loadScene needs a readFile option.`);
    // The loaders are large, and most scenes have no mesh.
    const { readMesh } = await import('../level/mesh/read-mesh.ts');
    // A path written on Windows must work everywhere.
    const marked = await readMesh(mesh.file.trimEnd().replaceAll('\\', '/'), readFile, mesh);
    const long = marked.markers.find(({ name }) => name.length > LIMITS.nameLength);
    if (long) throw new InputError(`the marker "${long.name}" is over the limit of ${LIMITS.nameLength} characters.`);
    return marked;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(`${placesIn(checked)(['level', 'mesh', 'file'])}: ${error.message}`);
  }
}

/** Checks a scene, given as text, as a file's bytes or as an object, and fills in everything that it leaves out. */
export async function loadScene(input: string | Uint8Array | object, options: LoadOptions = {}): Promise<Scene> {
  checkOptions('loadScene', options, ['file', 'readFile', 'mesh', 'plugins']);
  const { file = 'scene', readFile, mesh, plugins = [] } = options;
  const checked = checkSource(input, file, plugins);
  if (!mesh) return assemble(checked, await loadMesh(checked, readFile), plugins);
  // Hashes and packed scenes read these as bytes, and three.js often gives 16-bit indices.
  const copy = { positions: Float32Array.from(mesh.positions), indices: Uint32Array.from(mesh.indices) };
  return assemble(checked, { mesh: copy, markers: [] }, plugins);
}
