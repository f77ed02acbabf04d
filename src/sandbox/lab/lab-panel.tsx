import { signal } from '@preact/signals';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { teamNames } from '../../lab/study.ts';
import { count, valuesText } from '../../lab/wording.ts';
import { listParams } from '../../scene/index.ts';
import { finished, problem, progress, runExperiment, running } from './experiment.ts';
import type { LabHost } from './host.ts';
import { LabFrame } from './report-view.tsx';
import { type Actions, Results } from './results.tsx';
import { firstSetup, type Setup } from './setup.ts';
import { SetupFields } from './setup-form.tsx';

/** The form outlives the panel, but not the scene that it was filled in for. */
const typed = signal<{ sceneHash: string; setup: Setup } | null>(null);

function Progress(): JSX.Element {
  const { done, total } = progress.value;
  return (
    <>
      <progress aria-label="Progress" value={done} max={total} />
      <small>
        {done.toLocaleString('en')} of {count(total, 'run')}
      </small>
    </>
  );
}

export function LabPanel({ onPlay, onApply, ...host }: LabHost & Actions): JSX.Element {
  const { scene, plugins } = host;
  const teams = teamNames(scene);
  const settings = valuesText(scene.overrides);
  const parameters = useMemo(() => listParams(scene, plugins), [scene]);
  const setup = typed.value?.sceneHash === scene.hash ? typed.value.setup : firstSetup(parameters, teams[0]);
  // Another scene's runs could not be played here.
  const experiment = finished.value?.scene.hash === scene.hash && !running.value ? finished.value : null;

  function change(patch: Partial<Setup>): void {
    typed.value = { sceneHash: scene.hash, setup: { ...setup, ...patch } };
  }

  function submit(event: Event): void {
    event.preventDefault();
    if (!running.value) void runExperiment(host, setup);
  }

  function cancel(event: Event): void {
    if (!running.value) return;
    event.preventDefault();
    running.value.abort();
  }

  return (
    <LabFrame label="Lab">
      <form onSubmit={submit}>
        <SetupFields setup={setup} parameters={parameters} teams={teams} onChange={change} />
        {/* Playing a listed run sets its values in the scene, which is easy to miss. */}
        {settings && <p class="note">The open scene has these set: {settings}.</p>}
        <div class="lab-line">
          {/* One button in both parts, so that the keyboard's focus stays on it. */}
          <button type={running.value ? 'button' : 'submit'} class="lab-main" onClick={cancel}>
            {running.value ? 'Cancel' : 'Run'}
          </button>
          {running.value && <Progress />}
        </div>
      </form>
      <p role="alert">{problem.value}</p>
      {experiment && <Results experiment={experiment} onPlay={onPlay} onApply={onApply} />}
    </LabFrame>
  );
}
