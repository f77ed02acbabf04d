import type { Plugin } from '../../api/plugin.ts';
import type { MarkedMesh } from '../../level/mesh/markers.ts';
import { exportScene, loadScene, type Scene } from '../../scene/index.ts';
import { assemble, checkSource } from '../../scene/load.ts';
import { lastPart, type ReadFile } from '../chosen-files.ts';

/** A scene's text and mesh. The text is the truth, so what is saved is what was played. Plain data, never changed. */
export interface Draft {
  file: string;
  text: string;
  mesh: MarkedMesh | null;
  /** The files that the mesh was read from, by name, if they were at hand. They let it be read at another scale. */
  files: ReadonlyMap<string, Uint8Array>;
  /** The text that was written for a bare mesh. While it is unchanged, nothing in it is the user's. */
  generated?: string;
}

/** A page's plugins never change. */
const scenes = new WeakMap<Draft, Scene>();

/** Any overrides are written into the text. */
export function draftOf(scene: Scene, plugins: readonly Plugin[], files: Draft['files'] = new Map()): Draft {
  const { mesh } = scene.level;
  return {
    file: scene.file,
    text: exportScene(scene, plugins),
    mesh: mesh ? { mesh, markers: scene.markers } : null,
    files,
  };
}

export function draftOfText(file: string, text: string): Draft {
  return { file, text, mesh: null, files: new Map() };
}

export async function readDraft(
  file: string,
  content: string | Uint8Array,
  read: ReadFile,
  plugins: readonly Plugin[],
): Promise<Draft> {
  const files = new Map<string, Uint8Array>();
  async function readFile(path: string): Promise<Uint8Array> {
    const bytes = await read(path);
    files.set(lastPart(path), bytes);
    return bytes;
  }
  return draftOf(await loadScene(content, { file, readFile, plugins }), plugins, files);
}

/** Throws InputError. */
export function sceneOf(draft: Draft, plugins: readonly Plugin[]): Scene {
  const scene = scenes.get(draft) ?? assemble(checkSource(draft.text, draft.file, plugins), draft.mesh, plugins);
  scenes.set(draft, scene);
  return scene;
}

export function isSameMesh({ mesh: a }: Draft, { mesh: b }: Draft): boolean {
  if (a === b || !a || !b) return a === b;
  const isSame = (key: 'positions' | 'indices'): boolean =>
    a.mesh[key].length === b.mesh[key].length && a.mesh[key].every((value, i) => value === b.mesh[key][i]);
  return isSame('positions') && isSame('indices') && JSON.stringify(a.markers) === JSON.stringify(b.markers);
}

export function isSameDraft(a: Draft, b: Draft | null): boolean {
  return a.text === b?.text && isSameMesh(a, b);
}
