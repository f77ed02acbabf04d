import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Overrides } from '../../core/commands.ts';
import { teamTone } from '../../lab/report/context.ts';
import { html } from '../../lab/report/markup.ts';
import { renderReport, reportBody } from '../../lab/report/report.ts';
import { teamNames } from '../../lab/study.ts';
import type { LabResult } from '../../lab/types.ts';
import { count, valuesText } from '../../lab/wording.ts';
import { download } from '../download.ts';
import { extras } from '../state.ts';
import type { Experiment, ListedRun } from './experiment.ts';
import { Drawn } from './report-view.tsx';

const PAGE = 15;

export interface Actions {
  /** `overrides` are all that the run had, the scene's own included. */
  onPlay(run: { seed: number; overrides: Overrides }): void;
  onApply(overrides: Overrides): void;
}

function Charts({ result, onPlay }: { result: LabResult } & Pick<Actions, 'onPlay'>): JSX.Element {
  const markup = useMemo(
    () =>
      reportBody(
        result,
        ({ seed, overrides }) =>
          html`<button type="button" aria-label="Play seed ${seed}" data-run="${JSON.stringify({ seed, overrides })}">▶ ${seed}</button>`,
      ),
    [result],
  );
  function play(event: Event): void {
    const { run } = (event.target as HTMLElement).dataset;
    if (run) onPlay(JSON.parse(run));
  }
  return <Drawn markup={markup} onClick={play} />;
}

function outcomeOf({ winner, seconds }: ListedRun): string {
  return winner !== null ? `${winner} won` : seconds === null ? 'error' : 'no winner';
}

function RunList({
  experiment: { scene, runs },
  onPlay,
}: { experiment: Experiment } & Pick<Actions, 'onPlay'>): JSX.Element {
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
          onClick={() => onPlay({ seed: run.seed, overrides: { ...scene.overrides, ...run.values } })}
        >
          <span>▶ Seed {run.seed}</span>
          <span class={`key ${teamTone(teamNames(scene), run.winner)}`}>{outcomeOf(run)}</span>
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

export function Results({ experiment, onPlay, onApply }: { experiment: Experiment } & Actions): JSX.Element {
  const { scene, result, runsCsv, agentsCsv } = experiment;
  const save = (ending: string, parts: BlobPart[]): void => download(`${scene.name}-${ending}`, parts);
  return (
    <>
      <div class="lab-line lab-downloads">
        {result?.kind === 'tune' && (
          <>
            <button type="button" class="lab-main" onClick={() => onApply(result.best)}>
              Apply these values
            </button>
            <button type="button" onClick={() => save('params.json', [JSON.stringify(result.params, null, 2)])}>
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
        {result && (
          <button type="button" onClick={() => save('report.html', [renderReport(result, extras)])}>
            Report
          </button>
        )}
      </div>
      {result && <Charts result={result} onPlay={onPlay} />}
      <RunList experiment={experiment} onPlay={onPlay} />
    </>
  );
}
