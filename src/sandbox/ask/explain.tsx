import { signal } from '@preact/signals';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { DEFAULT_EXPLAIN_RUNS } from '../../lab/explain/explain.ts';
import type { Explanation, RunToWatch } from '../../lab/explain/types.ts';
import { explanationBody } from '../../lab/report/explanation.ts';
import { html, type Markup } from '../../lab/report/markup.ts';
import { renderExplanation } from '../../lab/report/report.ts';
import { contendersOf } from '../../lab/study.ts';
import { stemOf } from '../chosen-files.ts';
import { download } from '../download.ts';
import { attachmentsFor } from '../lab/findings.ts';
import { RanWith } from '../lab/ran-with.tsx';
import { Drawn } from '../lab/report-view.tsx';
import { extras } from '../state.ts';
import { Select } from '../ui/controls.tsx';
import { sceneOf } from '../work/draft.ts';
import type { Answered } from '../work/types.ts';
import type { Work } from '../work/work.ts';
import { askExplain, asking } from './asking.ts';
import { onSubmit, Problem, RunRow } from './run-row.tsx';
import { showMoment } from './watching.ts';

const picked = signal('');
const runs = signal(String(DEFAULT_EXPLAIN_RUNS));

function playButtons(all: RunToWatch[]): Markup[] {
  return all.map(
    (run) =>
      html`<button type="button" aria-label="Play seed ${run.seed}" data-run="${JSON.stringify(run)}">▶ ${run.seed}</button>`,
  );
}

function Explained({ work, answer }: { work: Work; answer: Answered<Explanation> }): JSX.Element {
  const { result, draft } = answer;
  const markup = useMemo(() => explanationBody(result, sceneOf(draft, work.plugins), playButtons).text, [result]);
  const state = asking.value?.mode === 'explain' ? 'Testing causes' : 'Stopped before its end';
  function play(event: Event): void {
    const { run } = (event.target as HTMLElement).dataset;
    if (run) void showMoment(answer, JSON.parse(run));
  }
  function saveReport(): void {
    const attachments = attachmentsFor(work);
    const [name, text] = attachments[0] ?? [];
    const sceneFile = typeof text === 'string' ? { name, text } : undefined;
    const options = { replayArguments: extras.replayArguments, sceneFile };
    download(`${stemOf(draft.file)}-explanation.html`, renderExplanation(result, work.scene.value, options));
    for (const [file, content] of attachments) download(file, content as BlobPart);
  }
  return (
    <section aria-label="Explanation" class="ask-answer">
      <div class="lab-line">
        <small role="status">{result.complete ? 'Complete' : `${state}: ${result.trials.length} tests done`}</small>
        <button type="button" disabled={work.changeSince(answer) !== null} onClick={saveReport}>
          Report
        </button>
      </div>
      <RanWith work={work} result={answer} />
      <Drawn markup={markup} onClick={play} />
    </section>
  );
}

export function Explain({ work }: { work: Work }): JSX.Element {
  const teams = contendersOf(work.scene.value);
  const team = teams.includes(picked.value) ? picked.value : teams[0];
  const answer = work.data.value.answers?.explain;
  return (
    <>
      <form onSubmit={onSubmit(() => askExplain(work, Number(runs.value), team))}>
        <Select label="Team" value={team} options={teams} onChange={(next) => (picked.value = next)} />
        <RunRow mode="explain" verb="Explain" runs={runs.value} onRuns={(text) => (runs.value = text)} />
      </form>
      <Problem />
      {answer && <Explained work={work} answer={answer} />}
    </>
  );
}
