import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { type ForecastUpdate, forecast } from '../../lab/forecast.ts';
import { differenceBars } from '../../lab/report/charts.ts';
import { teamTone } from '../../lab/report/context.ts';
import { html } from '../../lab/report/markup.ts';
import { failedText } from '../../lab/summary.ts';
import { count, percent } from '../../lab/wording.ts';
import type { Scene } from '../../scene/index.ts';
import { type LabHost, onWorkers } from './host.ts';
import { Drawn, LabFrame } from './report-view.tsx';

/** A forecast goes on until every interval reaches no further than this to each side, or it has this many pairs. */
const ENOUGH = { margin: 0.03, pairs: 5000 };
/** The chart shows at least this much to each side, so that an interval is seen to shrink. */
const LEAST_REACH = 0.25;

function isSharp({ teams }: ForecastUpdate): boolean {
  return Object.values(teams).every(({ interval: [low, high] }) => high - low <= 2 * ENOUGH.margin);
}

function verdictOf(update: ForecastUpdate | null): string {
  const [team, change] = Object.entries(update?.teams ?? {}).find(([, { clear }]) => clear) ?? [];
  if (change) return `${team} wins ${change.difference > 0 ? 'more' : 'less'} often`;
  return update && (isSharp(update) || update.pairs >= ENOUGH.pairs) ? 'No clear change' : 'No clear change yet';
}

function Changes({ update }: { update: ForecastUpdate }): JSX.Element {
  const teams = Object.keys(update.teams);
  const changes = teams.map((team) => {
    const [before, after] = [update.before, update.after].map((side) => percent(side.teams[team]?.winRate ?? 0));
    return { name: `${team}: ${before} → ${after}`, tone: teamTone(teams, team), ...update.teams[team] };
  });
  const failed = update.before.failed + update.after.failed;
  return (
    <>
      <Drawn markup={html`${differenceBars(changes, LEAST_REACH)}`} />
      {failed > 0 && <p role="alert">{failedText(failed)}.</p>}
    </>
  );
}

/** What the change from `before` to `scene` does to the odds, sharpening as paired runs come in. */
export function Forecast(props: LabHost & { before: Scene }): JSX.Element {
  const { scene, before } = props;
  const update = useSignal<ForecastUpdate | null>(null);
  const running = useSignal<AbortController | null>(null);
  const error = useSignal('');

  useEffect(() => {
    const control = new AbortController();
    const { signal } = control;
    [update.value, running.value, error.value] = [null, control, ''];
    async function follow(): Promise<void> {
      try {
        for await (const next of forecast(before, scene, { ...onWorkers(props), runs: ENOUGH.pairs, signal })) {
          if (!signal.aborted) update.value = next;
          if (isSharp(next)) control.abort();
        }
      } catch (problem) {
        if (!signal.aborted) error.value = (problem as Error).message;
      }
      if (running.value === control) running.value = null;
    }
    void follow();
    return () => control.abort();
  }, [scene, before]);

  return (
    <LabFrame label="Forecast">
      <div class="lab-line">
        <strong role="status">{error.value || verdictOf(update.value)}</strong>
        <small>
          {count(update.value?.pairs ?? 0, 'paired run')}
          {running.value && ' so far'}
        </small>
        {running.value && (
          <button type="button" onClick={() => running.value?.abort()}>
            Stop
          </button>
        )}
      </div>
      {update.value && <Changes update={update.value} />}
    </LabFrame>
  );
}
