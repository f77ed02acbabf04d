import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Overrides } from '../../core/commands.ts';
import { teamTone } from '../../lab/report/context.ts';
import { count, valuesText } from '../../lab/wording.ts';
import { stemOf } from '../chosen-files.ts';
import { download } from '../download.ts';
import type { ListedRun, Study } from '../work/types.ts';
import { Drawn } from './report-view.tsx';

const PAGE = 15;

export interface Actions {
  /** `overrides` are all that the run had, the scene's own included. */
  onPlay(study: Study, run: { seed: number; overrides: Overrides }): void;
  onApply(overrides: Overrides): void;
}

function outcomeOf({ winner, seconds }: ListedRun): string {
  return winner !== null ? `${winner} won` : seconds === null ? 'error' : 'no winner';
}

function RunList({ study, onPlay }: { study: Study } & Pick<Actions, 'onPlay'>): JSX.Element {
  const { runs, values, teams } = study;
  const filter = useSignal('');
  const first = useSignal(0);
  const outcomes = useMemo(() => [...new Set(runs.map(outcomeOf))].sort(), [runs]);
  const kept = runs.filter((run) => filter.value === '' || outcomeOf(run) === filter.value);
  const page = kept.slice(first.value, first.value + PAGE);
  return (
    <section class="card lab-runs" aria-label="Every run">
      <div class="lab-line">
        <h3>Every run</h3>
        <select
          aria-label="Outcome"
          onChange={(event) => {
            [filter.value, first.value] = [event.currentTarget.value, 0];
          }}
        >
          <option value="">any outcome</option>
          {outcomes.map((outcome) => (
            <option key={outcome} value={outcome}>
              {outcome}
            </option>
          ))}
        </select>
      </div>
      {page.map((run, index) => (
        <button
          key={index}
          type="button"
          onClick={() => onPlay(study, { seed: run.seed, overrides: { ...values, ...run.values } })}
        >
          <span>▶ Seed {run.seed}</span>
          <span class={`key ${teamTone(teams, run.winner)}`}>{outcomeOf(run)}</span>
          <span>{run.seconds !== null && `${run.seconds.toFixed(1)} s`}</span>
          <small>{[run.ending, run.group, valuesText(run.values)].filter(Boolean).join(' · ')}</small>
        </button>
      ))}
      <div class="lab-line">
        <small>
          {first.value + 1} to {first.value + page.length} of {count(kept.length, 'run')}
        </small>
        <button type="button" disabled={first.value === 0} onClick={() => (first.value -= PAGE)}>
          Earlier
        </button>
        <button type="button" disabled={first.value + PAGE >= kept.length} onClick={() => (first.value += PAGE)}>
          Later
        </button>
      </div>
    </section>
  );
}

export function Results({ study, onPlay, onApply }: { study: Study } & Actions): JSX.Element {
  const { draft, findings, runsCsv, agentsCsv } = study;
  const tuned = findings?.tuned;
  const save = (ending: string, content: BlobPart): void => download(`${stemOf(draft.file)}-${ending}`, content);
  function saveReport({ report, attachments }: NonNullable<Study['findings']>): void {
    save('report.html', report);
    for (const [name, content] of attachments) download(name, content as BlobPart);
  }
  function play(event: Event): void {
    const { run } = (event.target as HTMLElement).dataset;
    if (run) onPlay(study, JSON.parse(run));
  }
  return (
    <>
      <div class="lab-line lab-downloads">
        {tuned && (
          <>
            <button type="button" class="lab-main" onClick={() => onApply(tuned.best)}>
              Apply these values
            </button>
            <button type="button" onClick={() => save('params.json', JSON.stringify(tuned.params, null, 2))}>
              Save values
            </button>
          </>
        )}
        <button type="button" onClick={() => save('runs.csv', runsCsv)}>
          Runs CSV
        </button>
        <button type="button" onClick={() => save('agents.csv', agentsCsv)}>
          Agents CSV
        </button>
        {findings && (
          <button type="button" onClick={() => saveReport(findings)}>
            Report
          </button>
        )}
      </div>
      {findings && <Drawn markup={findings.charts} onClick={play} />}
      <RunList study={study} onPlay={onPlay} />
    </>
  );
}
