import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect, useErrorBoundary } from 'preact/hooks';
import { closeEditor, openFiles } from '../opening.ts';
import { editing, panel, report, session, work } from '../state.ts';
import { lazy } from './controls.tsx';
import { Dialogs } from './dialogs.tsx';
import { Header, Tabs } from './header.tsx';
import { onKey } from './keys.ts';
import { SidePanel } from './panels/side-panel.tsx';
import { Stage } from './stage/stage.tsx';
import { Transport } from './timeline/transport.tsx';
import { releaseDropDowns } from './typing.ts';
import { WorkBar } from './work-bar.tsx';

const Editor = lazy(async () => (await import('../editor/editor.tsx')).Editor);

/** After a click with a pointer, Space should play or pause, and not press the same button again. */
function releaseButton({ detail }: MouseEvent): void {
  const focused = document.activeElement;
  if (detail > 0 && focused instanceof HTMLButtonElement && !focused.closest('dialog, .editor')) focused.blur();
}

export function App(): JSX.Element {
  const current = session.value;
  const dragging = useSignal(false);
  // A run that cannot be shown is put away, so that another can be opened.
  const [, showAgain] = useErrorBoundary((error) => {
    report(error);
    if (!session.value) return;
    session.value = null;
    queueMicrotask(showAgain);
  });

  useEffect(() => {
    const stop = new AbortController();
    const options = { signal: stop.signal };
    function onDrag(event: DragEvent): void {
      if (editing.value || !event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      dragging.value = event.type === 'dragover';
      if (event.type === 'drop') void openFiles([...event.dataTransfer.files]);
    }
    addEventListener('keydown', onKey, options);
    addEventListener('click', releaseButton, options);
    releaseDropDowns(stop.signal);
    for (const type of ['dragover', 'dragleave', 'drop'] as const) addEventListener(type, onDrag, options);
    return () => stop.abort();
  }, []);

  return (
    <>
      <div class="app" data-panel={current ? panel.value : null}>
        <div class="under-editor" inert={editing.value}>
          <Header />
          <WorkBar />
          <Tabs />
          <Stage />
          {current && <SidePanel session={current} />}
          {current && <Transport session={current} />}
        </div>
        <Dialogs />
        {dragging.value && <div class="drop-hint">Drop a scene, a trace or a mesh</div>}
      </div>
      {editing.value && work.value && <Editor work={work.value} onClose={closeEditor} />}
    </>
  );
}
