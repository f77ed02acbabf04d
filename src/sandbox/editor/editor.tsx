import { useSignal, useSignalEffect } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect, useMemo, useRef } from 'preact/hooks';
import type { Point } from '../../core/vec3.ts';
import { count } from '../../lab/wording.ts';
import { tidy } from '../../scene/resolve/shapes.ts';
import { STOREY_HEIGHT } from '../../scene/schema/level.ts';
import { bakeInWorker } from '../bake.ts';
import { openFiles } from '../opening.ts';
import { saveScene } from '../sharing.ts';
import { busy, notice, rejectedMesh } from '../state.ts';
import { storeyAt } from '../view/place/pieces.ts';
import { refused } from '../work/store.ts';
import type { Work } from '../work/work.ts';
import { Problems, Prompt, Toolbox } from './panels.tsx';
import { Properties } from './properties.tsx';
import { MeshForm, Sources } from './sources.tsx';
import { usePicture } from './use-picture.ts';
import { Workbench } from './workbench.ts';
import './editor.css';

interface EditorProps {
  work: Work;
  /** `play` asks for the run to start. */
  onClose: (play: boolean) => void;
}

/** Metres in sight round a problem that is being shown. */
const CLOSE_UP = 10;

function Desk({ bench, onClose }: { bench: Workbench } & Pick<EditorProps, 'onClose'>): JSX.Element {
  const { work } = bench;
  const surface = useRef<HTMLDivElement>(null);
  const tilted = useSignal(false);
  const { view, storeys } = usePicture(bench, surface, { save, play });
  const selected = bench.selected.value ?? bench.items.value[0];
  const heights = [...storeys.value, tidy((storeys.value.at(-1) as number) + STOREY_HEIGHT)];

  // The editor covers the page's own notices.
  useSignalEffect(() => {
    const tuned = Object.keys(work.scene.peek().overrides).length;
    if (busy.value) bench.say(busy.value);
    else if (refused.value) bench.say('This browser will not store your changes. Save them before you leave.', true);
    else if (notice.value) bench.say(notice.value.text, notice.value.isError);
    else if (tuned > 0) bench.say(`Your first edit writes your ${count(tuned, 'tuned value')} into the scene.`);
    const said = busy.value;
    return () => {
      if (bench.notice.peek()?.text === said) bench.notice.value = null;
    };
  });

  function save(): void {
    const name = saveScene(work);
    const mesh = bench.settled.source.level.mesh?.file;
    bench.say(`Saved as ${name}. ${mesh ? `Keep ${mesh} beside it. ` : ''}Run it with: heistlab run "${name}"`);
  }
  async function play(): Promise<void> {
    if (await bench.isPlayable()) onClose(true);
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
    if (event.type === 'drop' && event.dataTransfer?.files.length) void openFiles([...event.dataTransfer.files]);
  }

  return (
    <section class="editor" aria-label="Scene editor" onDragOver={accept} onDrop={accept}>
      <header>
        <button type="button" onClick={() => onClose(false)}>
          ← Back
        </button>
        <h1>{bench.scene.value.name}</h1>
        <Sources />
        <button type="button" title="Ctrl+Z" disabled={!work.stepToward(-1)} onClick={() => bench.travel(-1)}>
          Undo
        </button>
        <button type="button" title="Ctrl+Shift+Z" disabled={!work.stepToward(1)} onClick={() => bench.travel(1)}>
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
          {(selected.kind === 'scene' || rejectedMesh.value) && <MeshForm key={bench.openings.value} bench={bench} />}
          <Properties bench={bench} item={selected} />
        </div>
        <Problems bench={bench} onShow={show} />
      </aside>
    </section>
  );
}

/** Covers its parent. */
export function Editor({ work, onClose }: EditorProps): JSX.Element {
  const bench = useMemo(() => new Workbench(work, bakeInWorker), [work]);
  useEffect(() => bench.close, [bench]);
  return <Desk key={bench} bench={bench} onClose={onClose} />;
}
