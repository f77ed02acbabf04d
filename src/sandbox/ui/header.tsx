import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { MAX_SEED } from '../../core/random.ts';
import { SHIPPED_NAMES } from '../../scene/shipped.ts';
import { restart } from '../launch.ts';
import { isShipped, openEditor, openFiles, openGenerated, openShipped } from '../opening.ts';
import { saveScene, saveTrace } from '../sharing.ts';
import { dialog, PANELS, type Panel, panel, session } from '../state.ts';
import { Icon, IconButton, Menu, Select } from './controls.tsx';
import { share } from './dialogs.tsx';

const [OPEN, GENERATED] = ['(open)', '(generated)'];
const anyNumber = (): number => 1 + Math.floor(Math.random() * 9999);

function ScenePicker(): JSX.Element {
  const base = session.value?.base;
  const value = base && isShipped(base) ? base.file : OPEN;
  const own: [string, string][] = value === OPEN ? [[OPEN, base?.name ?? 'Scene']] : [];
  function choose(name: string): void {
    if (name === GENERATED) void openGenerated(anyNumber());
    else if (name !== OPEN) void openShipped(name);
  }
  return (
    <Select
      bare
      label="Scene"
      value={value}
      options={[...own, ...SHIPPED_NAMES, [GENERATED, 'random building']]}
      onChange={choose}
    />
  );
}

function SeedPicker({ seed }: { seed: number }): JSX.Element {
  return (
    <>
      <label class="seed">
        <span>Seed</span>
        <input
          key={seed}
          type="number"
          required
          min={0}
          max={MAX_SEED}
          defaultValue={seed}
          onChange={({ currentTarget: input }) => input.reportValidity() && restart({ seed: input.valueAsNumber })}
        />
      </label>
      <IconButton icon="dice" label="Random seed" onClick={() => restart({ seed: anyNumber() })} />
    </>
  );
}

function FileMenu(): JSX.Element {
  const current = session.value;
  const picker = useRef<HTMLInputElement>(null);
  const item = (text: string, action: (() => unknown) | null | undefined): JSX.Element => (
    <button
      type="button"
      class="quiet"
      disabled={!action}
      onClick={({ currentTarget }) => {
        currentTarget.parentElement?.hidePopover();
        action?.();
      }}
    >
      {text}
    </button>
  );
  return (
    <Menu icon="menu" label="Menu">
      {item('Open a scene, trace or mesh…', () => picker.current?.click())}
      {item('Save the trace', current && (() => saveTrace(current)))}
      {item('Export the scene', current?.live && (() => saveScene(current)))}
      {item('Edit the level', current?.live && (() => openEditor()))}
      {item('Keys', current && (() => (dialog.value = 'keys')))}
      <input
        ref={picker}
        type="file"
        multiple
        hidden
        aria-label="Scene or trace"
        onChange={({ currentTarget: input }) => {
          if (input.files?.length) void openFiles([...input.files]);
          input.value = '';
        }}
      />
    </Menu>
  );
}

export function Header(): JSX.Element {
  const current = session.value;
  return (
    <header class="top">
      <div class="top-start">
        <h1>
          <Icon name="logo" />
          <span class="wide-only">Heistlab</span>
        </h1>
        <ScenePicker />
        {current?.live && <SeedPicker seed={current.run.seed} />}
        {current && !current.live && <span class="tag">Recording</span>}
      </div>
      <div class="top-end">
        <button type="button" class="primary" aria-label="Share" disabled={!current} onClick={share}>
          <Icon name="share" />
          <span class="wide-only">Share</span>
        </button>
        <FileMenu />
      </div>
    </header>
  );
}

function togglePanel(name: Panel): void {
  panel.value = panel.value === name ? null : name;
}

export function Tabs(): JSX.Element {
  const tuned = Object.keys(session.value?.tuned.value ?? {}).length;
  return (
    <nav class="tabs" aria-label="Panels">
      {(Object.keys(PANELS) as Panel[]).map((name) => (
        <button
          key={name}
          type="button"
          class="quiet"
          aria-label={PANELS[name]}
          aria-pressed={panel.value === name}
          onClick={() => togglePanel(name)}
        >
          {PANELS[name]}
          {name === 'tune' && tuned > 0 && (
            <span class="count" title="Tuned values">
              {tuned}
            </span>
          )}
        </button>
      ))}
    </nav>
  );
}
