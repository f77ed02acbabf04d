import type { MarkedMesh } from '../../level/mesh/markers.ts';
import type { Plugin } from '../../roles/extensions.ts';
import { exportScene, type Scene } from '../../scene/index.ts';
import { assemble, checkSource } from '../../scene/load.ts';

/** A scene being edited. Its text is the truth, so what is saved is what was played. Plain data. */
export interface Draft {
  file: string;
  text: string;
  mesh: MarkedMesh | null;
  /** The files that the mesh was read from, by name, if the user gave them. They let it be read at another scale. */
  files: ReadonlyMap<string, Uint8Array>;
  /** The text that was written for a bare mesh. While it is unchanged, nothing in it is the user's. */
  generated?: string;
}

export interface History {
  drafts: readonly Draft[];
  /** The present one. Those after it can be redone. */
  index: number;
}

const MOST_STEPS = 100;

export function draftOf(scene: Scene, plugins: readonly Plugin[], files: Draft['files'] = new Map()): Draft {
  const { mesh } = scene.level;
  return {
    file: scene.file,
    text: exportScene(scene, plugins),
    mesh: mesh ? { mesh, markers: scene.markers } : null,
    files,
  };
}

/** Throws InputError. */
export function sceneOf({ text, file, mesh }: Draft, plugins: readonly Plugin[]): Scene {
  return assemble(checkSource(text, file, plugins), mesh, plugins);
}

export function extend({ drafts, index }: History, draft: Draft): History {
  const kept = [...drafts.slice(0, index + 1), draft].slice(-MOST_STEPS);
  return { drafts: kept, index: kept.length - 1 };
}
