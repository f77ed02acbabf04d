import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { applyEdits } from '../../scene/edit-text.ts';
import { starterSceneText } from '../../scene/generate/starter.ts';
import { SHIPPED_NAMES, shippedSceneText } from '../../scene/shipped.ts';
import { openCopy, openFiles, openMesh } from '../opening.ts';
import { dialog, rejectedMesh } from '../state.ts';
import { rescalePlaces } from './changes.ts';
import { draftFromMesh, meshEdits, readMeshIn } from './meshes.ts';
import type { Workbench } from './workbench.ts';

/** Each of these opens another piece of work. */
export function Sources(): JSX.Element {
  async function startFrom({ currentTarget }: { currentTarget: HTMLSelectElement }): Promise<void> {
    const name = currentTarget.value;
    currentTarget.value = '';
    rejectedMesh.value = null;
    await openCopy(`${name}.jsonc`, name === 'starter' ? starterSceneText() : await shippedSceneText(name));
  }
  function choose({ currentTarget }: { currentTarget: HTMLInputElement }): void {
    if (currentTarget.files?.length) void openFiles([...currentTarget.files]);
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
      <button type="button" onClick={() => (dialog.value = 'recent')}>
        Recent
      </button>
    </>
  );
}

/** The scale and up axis of a mesh that was refused, or of the scene's own if its files are at hand. */
export function MeshForm({ bench }: { bench: Workbench }): JSX.Element | null {
  const { draft } = bench;
  const rejected = rejectedMesh.value;
  const own = draft.files.size > 0 ? bench.scene.value.source.level.mesh : undefined;
  const scale = useSignal(String(own?.scale ?? 1));
  const up = useSignal(own?.up ?? 'y');
  const name = rejected?.name ?? own?.file;
  if (name === undefined) return null;

  async function reread(event: Event): Promise<void> {
    event.preventDefault();
    const options = { scale: Number(scale.value), up: up.value };
    if (rejected) return openMesh(rejected.files, rejected.name, options);
    const { text, files, generated } = draft;
    try {
      if (text === generated) return bench.replace(await draftFromMesh(files, name as string, options, bench.bake));
      const mesh = await readMeshIn(files, name as string, options);
      bench.replace({
        ...draft,
        text: applyEdits(text, [...meshEdits(options), ...rescalePlaces(bench.settled, options.scale)]),
        mesh,
      });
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
