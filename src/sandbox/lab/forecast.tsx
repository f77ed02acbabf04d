import type { JSX } from 'preact';
import type { ForecastUpdate } from '../../lab/forecast.ts';
import { isSettled } from '../../lab/forecast.ts';
import { changeCells, mainChanges } from '../../lab/profile-text.ts';
import { differenceBars } from '../../lab/report/charts.ts';
import { teamTone } from '../../lab/report/context.ts';
import { html, table } from '../../lab/report/markup.ts';
import { teamNames } from '../../lab/study.ts';
import { failedText } from '../../lab/summary.ts';
import { count, percent } from '../../lab/wording.ts';
import type { Forecast as Asked } from '../work/types.ts';
import type { Work } from '../work/work.ts';
import { forecasting, forecastProblem, runForecast } from './forecasting.ts';
import { RanWith } from './ran-with.tsx';
import { Drawn, LabFrame } from './report-view.tsx';

/** The chart shows at least this much to each side, so that an interval is seen to shrink. */
const LEAST_REACH = 0.25;
const CHANGES_SHOWN = 6;

function verdictOf(update: ForecastUpdate | null): string {
  const [team, change] = Object.entries(update?.teams ?? {}).find(([, { clear }]) => clear) ?? [];
  if (change) return `Team ${team} wins ${change.difference > 0 ? 'more' : 'less'} often`;
  return update && isSettled(update) ? 'No clear change' : 'No clear change yet';
}

function Changes({ update, teams }: { update: ForecastUpdate; teams: string[] }): JSX.Element {
  const changes = Object.keys(update.teams).map((team) => {
    const rate = update.before.teams[team]?.winRate ?? 0;
    const [before, after] = [rate, Math.min(1, Math.max(0, rate + update.teams[team].difference))].map((each) =>
      percent(each),
    );
    return { name: `${team}: ${before} → ${after}`, tone: teamTone(teams, team), ...update.teams[team] };
  });
  const rows = mainChanges(update.behaviour, CHANGES_SHOWN).map(changeCells);
  const failed = update.before.failed + update.after.failed;
  return (
    <>
      <Drawn markup={html`${differenceBars(changes, LEAST_REACH)}`.text} />
      {rows.length > 0 && (
        <Drawn
          markup={
            html`<div class="runs">${table(['Role', 'What clearly changed', 'Before', 'After'], rows)}</div>`.text
          }
        />
      )}
      {failed > 0 && <p role="alert">{failedText(failed)}.</p>}
    </>
  );
}

/** What the last slider did to the odds, sharpening as paired runs come in. */
export function Forecast({ work, forecast }: { work: Work; forecast: Asked }): JSX.Element {
  const { update } = forecast;
  const running = forecasting.value?.work === work ? forecasting.value.stop : null;
  const canGoOn = !running && !(update && isSettled(update)) && !work.changeSince(forecast);
  return (
    <LabFrame label="Forecast">
      <div class="lab-line">
        <strong role="status">{forecastProblem.value || verdictOf(update)}</strong>
        <small>
          {count(update?.pairs ?? 0, 'paired run')}
          {running && ' so far'}
        </small>
        {running && (
          <button type="button" onClick={() => running.abort()}>
            Stop
          </button>
        )}
        {canGoOn && (
          <button type="button" onClick={() => runForecast(work)}>
            Run again
          </button>
        )}
      </div>
      {update && <Changes update={update} teams={teamNames(work.scene.value)} />}
      <RanWith work={work} result={forecast} />
    </LabFrame>
  );
}
