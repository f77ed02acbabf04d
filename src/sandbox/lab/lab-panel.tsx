import { signal, useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { contendersOf } from '../../lab/study.ts';
import { count, valuesText } from '../../lab/wording.ts';
import { listParams } from '../../scene/index.ts';
import type { Study } from '../work/types.ts';
import type { Work } from '../work/work.ts';
import { problem, progress, runExperiment, running } from './experiment.ts';
import { RanWith } from './ran-with.tsx';
import { LabFrame } from './report-view.tsx';
import { type Actions, Results } from './results.tsx';
import { firstSetup, type Setup } from './setup.ts';
import { SetupFields } from './setup-form.tsx';

/** The form outlives the panel and any edit, but not the work or the teams that it was filled in for. */
const typed = signal<{ about: string; setup: Setup } | null>(null);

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

const WHEN = new Intl.DateTimeFormat('en', { month: 'short', day: 'numeric', hour: 'numeric', minute: 'numeric' });

function titleOf({ kind, runs, finishedAt, findings }: Study): string {
  return `${kind}, ${count(runs.length, 'run')}${findings ? '' : ', unfinished'} · ${WHEN.format(finishedAt)}`;
}

function Studies({ work, ...actions }: { work: Work } & Actions): JSX.Element | null {
  const { studies } = work.data.value;
  const picked = useSignal(0);
  const study = studies[picked.value];
  if (!study) return null;
  return (
    <section aria-label="Results">
      {studies.length > 1 && (
        <select aria-label="Study" onChange={({ currentTarget }) => (picked.value = currentTarget.selectedIndex)}>
          {studies.map((each) => (
            <option key={each.finishedAt}>{titleOf(each)}</option>
          ))}
        </select>
      )}
      <RanWith work={work} result={study} />
      <Results key={study} study={study} {...actions} />
    </section>
  );
}

export function LabPanel({ work, ...actions }: { work: Work } & Actions): JSX.Element {
  const { plugins } = work;
  const scene = work.scene.value;
  const teams = contendersOf(scene);
  const settings = valuesText(scene.overrides);
  const parameters = useMemo(() => listParams(scene, plugins), [scene]);
  const about = JSON.stringify([work.subject, teams]);
  const setup = typed.value?.about === about ? typed.value.setup : firstSetup(parameters, teams[0]);

  function change(patch: Partial<Setup>): void {
    typed.value = { about, setup: { ...setup, ...patch } };
  }

  function submit(event: Event): void {
    event.preventDefault();
    if (!running.value) void runExperiment(work, setup);
  }

  function press(event: MouseEvent): void {
    // The second click of a double click would cancel what the first began.
    const isRepeat = event.detail > 1;
    if (running.value || isRepeat) event.preventDefault();
    if (!isRepeat) running.value?.abort();
  }

  return (
    <LabFrame label="Lab">
      <form onSubmit={submit}>
        <SetupFields setup={setup} parameters={parameters} teams={teams} onChange={change} />
        {settings && <p class="note">It will run with your tuned values: {settings}.</p>}
        <div class="lab-line">
          {/* One button in both parts, so that the keyboard's focus stays on it. */}
          <button type={running.value ? 'button' : 'submit'} class="lab-main" onClick={press}>
            {running.value ? 'Cancel' : 'Run'}
          </button>
          {running.value && <Progress />}
        </div>
      </form>
      <p role="alert">{problem.value}</p>
      {!running.value && <Studies key={work.data.value.studies[0]} work={work} {...actions} />}
    </LabFrame>
  );
}
