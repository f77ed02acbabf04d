import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { MAX_SEED } from '../../core/random.ts';
import { SHIPPED_NAMES } from '../../scene/shipped.ts';
import { restart, travel } from '../launch.ts';
import { canRevert, onOwnWork, openEditor, openFiles, openGenerated, openWork, revert } from '../opening.ts';
import { saveScene, saveTrace } from '../sharing.ts';
import { attempt, dialog, ownWork, PANELS, type Panel, panel, session, work } from '../state.ts';
import { nameIn, subjectOf } from '../work/subjects.ts';
import { Icon, IconButton, Menu, Select } from './controls.tsx';
import { share } from './dialogs.tsx';

const [OPEN, GENERATED, RECENT] = ['(open)', '(generated)', '(recent)'];
const anyNumber = (): number => 1 + Math.floor(Math.random() * 9999);

function ScenePicker(): JSX.Element {
  const shown = work.value;
  const value = (shown && nameIn(shown.subject, 'shipped')) ?? OPEN;
  const own: [string, string][] = value === OPEN ? [[OPEN, shown?.name ?? session.value?.base.name ?? 'Scene']] : [];
  // Reading this draws the list again when Recent closes, which puts it back on the open scene.
  void dialog.value;
  function choose(name: string): void {
    if (name === GENERATED) void openGenerated(anyNumber());
    else if (name === RECENT) dialog.value = 'recent';
    else if (name !== OPEN) void openWork({ subject: subjectOf('shipped', name) });
  }
  return (
    <Select
      bare
      label="Scene"
      value={value}
      options={[...own, ...SHIPPED_NAMES, [GENERATED, 'random building'], [RECENT, 'recent work…']]}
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
  const own = ownWork.value;
  const [undone, redone] = [work.value?.stepToward(-1), work.value?.stepToward(1)];
  const picker = useRef<HTMLInputElement>(null);
  const item = (text: string, action: (() => unknown) | null | undefined | false): JSX.Element => (
    <button
      type="button"
      class="quiet"
      disabled={!action}
      onClick={({ currentTarget }) => {
        currentTarget.parentElement?.hidePopover();
        if (action) action();
      }}
    >
      {text}
    </button>
  );
  return (
    <Menu icon="menu" label="Menu">
      {item('Open a scene, trace or mesh…', () => picker.current?.click())}
      {item('Recent', () => (dialog.value = 'recent'))}
      {item(undone ? `Undo the ${undone.label}` : 'Undo', undone && (() => travel(-1)))}
      {item(redone ? `Redo the ${redone.label}` : 'Redo', redone && (() => travel(1)))}
      {item('Start afresh', own && canRevert(own) && (() => onOwnWork(() => revert(own))))}
      {item('Save the trace', current && (() => saveTrace(current)))}
      {item('Export the scene', own && (() => attempt(() => saveScene(own))))}
      {item('Edit the level', own && openEditor)}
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
  const tuned = Object.keys(ownWork.value?.scene.value.overrides ?? {}).length;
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
