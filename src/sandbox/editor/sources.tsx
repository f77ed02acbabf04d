import { type Signal, useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { InputError } from '../../core/errors.ts';
import { MESH_FILE } from '../../core/geometry.ts';
import type { MeshOptions } from '../../level/mesh/read-mesh.ts';
import { applyEdits } from '../../scene/edit-text.ts';
import { starterSceneText } from '../../scene/generate/starter.ts';
import { SHIPPED_NAMES, shippedSceneText } from '../../scene/shipped.ts';
import { SCENE_FILE } from '../chosen-files.ts';
import type { Draft } from './draft.ts';
import { draftFromMesh, draftFromScene, readMeshIn } from './open-files.ts';
import type { Workbench } from './workbench.ts';

/** A mesh that could not be used as it is, kept so that it can be tried at another scale. */
export type Rejected = Signal<{ files: Draft['files']; name: string } | null>;

async function importMesh(
  bench: Workbench,
  rejected: Rejected,
  mesh: NonNullable<Rejected['value']>,
  options: MeshOptions,
): Promise<void> {
  bench.say(`Reading ${mesh.name} …`);
  try {
    bench.replace(await draftFromMesh(mesh.files, mesh.name, options, bench.bake));
    rejected.value = null;
    bench.say(`${mesh.name} is in, with two teams to start from.`);
  } catch (error) {
    rejected.value = mesh;
    bench.say((error as Error).message, true);
  }
}

export async function openFiles(bench: Workbench, rejected: Rejected, chosen: readonly File[]): Promise<void> {
  const files = new Map<string, Uint8Array>();
  for (const file of chosen) files.set(file.name, new Uint8Array(await file.arrayBuffer()));
  const [scene, mesh] = [SCENE_FILE, MESH_FILE].map((pattern) => [...files.keys()].find((name) => pattern.test(name)));
  rejected.value = bench.notice.value = null;
  try {
    if (scene) bench.replace(await draftFromScene(files, scene, bench.plugins));
    else if (mesh) await importMesh(bench, rejected, { files, name: mesh }, {});
    else if (chosen.length > 0)
      throw new InputError(`${chosen[0].name} is not a scene (.json, .jsonc) or a mesh (.glb, .gltf, .obj).`);
  } catch (error) {
    bench.refuse(error);
  }
}

export function Sources({ bench, rejected }: { bench: Workbench; rejected: Rejected }): JSX.Element {
  async function startFrom({ currentTarget }: { currentTarget: HTMLSelectElement }): Promise<void> {
    const name = currentTarget.value;
    currentTarget.value = '';
    const text = name === 'starter' ? starterSceneText() : await shippedSceneText(name);
    rejected.value = null;
    bench.attempt(() => bench.replace({ file: `${name}.jsonc`, text, mesh: null, files: new Map() }));
  }
  async function choose({ currentTarget }: { currentTarget: HTMLInputElement }): Promise<void> {
    await openFiles(bench, rejected, [...(currentTarget.files ?? [])]);
    currentTarget.value = '';
  }
  return (
    <>
      <select aria-label="Start from another scene" onChange={startFrom}>
        <option value="" hidden>
          Start from…
        </option>
        {['starter', ...SHIPPED_NAMES].map((name) => (
          <option key={name}>{name}</option>
        ))}
      </select>
      <label class="editor-file">
        Open…
        <input
          type="file"
          aria-label="Open a scene or a mesh"
          title="A scene or a mesh. You can also drop it here."
          multiple
          accept=".json,.jsonc,.glb,.gltf,.bin,.obj"
          onChange={choose}
        />
      </label>
    </>
  );
}

/** The scale and up axis of a mesh that was refused, or of the scene's own if its files are at hand. */
export function MeshForm({ bench, rejected }: { bench: Workbench; rejected: Rejected }): JSX.Element | null {
  const { draft } = bench;
  const own = draft.files.size > 0 ? bench.scene.value.source.level.mesh : undefined;
  const scale = useSignal(String(own?.scale ?? 1));
  const up = useSignal(own?.up ?? 'y');
  const name = rejected.value?.name ?? own?.file;
  if (name === undefined) return null;

  async function reread(event: Event): Promise<void> {
    event.preventDefault();
    const options = { scale: Number(scale.value), up: up.value };
    const untouched = draft.text === draft.generated;
    const mesh = rejected.value ?? (untouched ? { files: draft.files, name: name as string } : null);
    if (mesh) return importMesh(bench, rejected, mesh, options);
    try {
      const text = applyEdits(
        draft.text,
        Object.entries(options).map(([key, value]) => ({ path: ['level', 'mesh', key], value })),
      );
      bench.replace({ ...draft, text, mesh: await readMeshIn(draft.files, name as string, options) });
    } catch (error) {
      bench.refuse(error);
    }
  }
  return (
    <form aria-label="Mesh" onSubmit={reread}>
      <h2>{name}</h2>
      <label class="editor-row">
        metres in one unit
        <input
          type="number"
          required
          min="0.0001"
          max="10000"
          step="any"
          value={scale}
          onInput={({ currentTarget }) => (scale.value = currentTarget.value)}
        />
      </label>
      <label class="editor-row">
        up axis
        <select value={up} onChange={({ currentTarget }) => (up.value = currentTarget.value as 'y' | 'z')}>
          <option>y</option>
          <option>z</option>
        </select>
      </label>
      <button type="submit">Read the mesh again</button>
    </form>
  );
}
