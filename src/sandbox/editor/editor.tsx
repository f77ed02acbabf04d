import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { Point } from '../../core/vec3.ts';
import type { Bake } from '../../lab/dispatcher.ts';
import type { Plugin } from '../../roles/extensions.ts';
import type { Scene } from '../../scene/index.ts';
import { tidy } from '../../scene/resolve/shapes.ts';
import { STOREY_HEIGHT } from '../../scene/schema/level.ts';
import { SCENE_FILE } from '../chosen-files.ts';
import { download } from '../download.ts';
import { storeyAt } from '../view/place/pieces.ts';
import { Problems, Prompt, Toolbox } from './panels.tsx';
import { Properties } from './properties.tsx';
import { MeshForm, openFiles, type Rejected, Sources } from './sources.tsx';
import { usePicture } from './use-picture.ts';
import { Workbench } from './workbench.ts';
import './editor.css';

interface EditorProps {
  scene: Scene;
  /** Opened at once, as if dropped on it. */
  files: readonly File[];
  bake: Bake;
  plugins: readonly Plugin[];
  onPlay: (scene: Scene) => void;
  onClose: () => void;
}

/** Metres in sight round a problem that is being shown. */
const CLOSE_UP = 10;

type DeskProps = { bench: Workbench } & Pick<EditorProps, 'files' | 'onPlay' | 'onClose'>;

function Desk({ bench, files, onPlay, onClose }: DeskProps): JSX.Element {
  const surface = useRef<HTMLDivElement>(null);
  const rejected: Rejected = useSignal(null);
  const tilted = useSignal(false);
  const { view, storeys } = usePicture(bench, surface, { save, play });
  const { drafts, index } = bench.history.value;
  const selected = bench.selected.value ?? bench.items.value[0];
  const heights = [...storeys.value, tidy((storeys.value.at(-1) as number) + STOREY_HEIGHT)];

  useEffect(() => {
    if (files.length > 0) void openFiles(bench, rejected, files);
  }, []);

  function save(): void {
    const base = bench.draft.file.split(/[\\/]/).at(-1) as string;
    const name = SCENE_FILE.test(base) ? base : `${base}.jsonc`;
    const mesh = bench.settled.source.level.mesh?.file;
    download(name, bench.draft.text);
    bench.say(`Saved as ${name}. ${mesh ? `Keep ${mesh} beside it. ` : ''}Run it with: heistlab run "${name}"`);
  }
  async function play(): Promise<void> {
    const scene = await bench.release();
    if (scene) onPlay(scene);
  }
  function setGround(height: number): void {
    bench.ground.value = height;
    bench.cursor.value = bench.anchor.value = null;
  }
  function show(at: Point): void {
    setGround(storeys.value[storeyAt(storeys.value, at[1])]);
    view.value?.lookAt(at, CLOSE_UP);
  }
  function select(key: string): void {
    bench.selectedKey.value = key;
    const [handle] = bench.selected.value?.handles ?? [];
    if (handle) setGround(storeys.value[storeyAt(storeys.value, handle.at[1])]);
  }
  function tilt(): void {
    tilted.value = !tilted.value;
    view.value?.setCamera(tilted.value ? 'orbit' : 'top');
    view.value?.showAll();
  }
  function accept(event: DragEvent): void {
    event.preventDefault();
    event.stopPropagation();
    if (event.type === 'drop') void openFiles(bench, rejected, [...(event.dataTransfer?.files ?? [])]);
  }

  return (
    <section class="editor" aria-label="Scene editor" onDragOver={accept} onDrop={accept}>
      <header>
        <button type="button" onClick={onClose}>
          ← Back
        </button>
        <h1>{bench.scene.value.name}</h1>
        <Sources bench={bench} rejected={rejected} />
        <button type="button" title="Ctrl+Z" disabled={index === 0} onClick={() => bench.travel(-1)}>
          Undo
        </button>
        <button
          type="button"
          title="Ctrl+Shift+Z"
          disabled={index === drafts.length - 1}
          onClick={() => bench.travel(1)}
        >
          Redo
        </button>
        <button type="button" title="Ctrl+S" onClick={save}>
          Save
        </button>
        <button type="button" title="Ctrl+Enter" class="editor-play" onClick={play}>
          Play
        </button>
      </header>
      <Toolbox bench={bench} onPicked={() => view.value?.canvas.focus()} />
      <div class="editor-picture">
        <div class="editor-surface" ref={surface} />
        <Prompt bench={bench} />
        <div class="editor-camera">
          <select
            aria-label="Storey"
            value={storeyAt(heights, bench.ground.value)}
            onChange={({ currentTarget }) => setGround(heights[Number(currentTarget.value)])}
          >
            {heights.map((height, i) => (
              <option
                key={height}
                value={i}
              >{`${i < storeys.value.length ? `Storey ${i + 1}` : 'New storey'} · ${height.toFixed(1)} m`}</option>
            ))}
          </select>
          <button type="button" aria-pressed={tilted.value} onClick={tilt}>
            3D
          </button>
          <button type="button" onClick={() => view.value?.showAll()}>
            Fit
          </button>
        </div>
      </div>
      <aside>
        <div class="editor-inspector">
          <select
            aria-label="Selected object"
            value={selected.key}
            onChange={({ currentTarget }) => select(currentTarget.value)}
          >
            {bench.items.value.map(({ key, name }) => (
              <option key={key} value={key}>
                {name}
              </option>
            ))}
          </select>
          {(selected.kind === 'scene' || rejected.value) && (
            <MeshForm key={bench.openings.value} bench={bench} rejected={rejected} />
          )}
          <Properties bench={bench} item={selected} />
        </div>
        <Problems bench={bench} onShow={show} />
      </aside>
    </section>
  );
}

/** Covers its parent. It edits the scene that it was mounted with. */
export function Editor({ scene, bake, plugins, ...rest }: EditorProps): JSX.Element | null {
  const bench = useSignal<Workbench | null>(null);
  useEffect(() => {
    void Workbench.open(scene, bake, plugins).then((opened) => (bench.value = opened));
  }, []);
  return bench.value && <Desk bench={bench.value} {...rest} />;
}
