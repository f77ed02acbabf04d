import { signal } from '@preact/signals';
import type { Overrides } from '../../core/commands.ts';
import { BASELINE, ENOUGH, type ForecastOptions, forecast, isSettled, playBaseline } from '../../lab/forecast.ts';
import { KeptRuns } from '../../lab/kept-runs.ts';
import type { Scene } from '../../scene/index.ts';
import { applyInOrder } from '../session/tuning.ts';
import { extras } from '../state.ts';
import { sceneOf } from '../work/draft.ts';
import type { Forecast } from '../work/types.ts';
import type { Work } from '../work/work.ts';
import { areWorkersBusy, onWorkers, untilWanted } from './host.ts';

const SAVE_MILLISECONDS = 1000;

// Outside any component, so that a forecast goes on while another panel is open.
export const forecasting = signal<{ work: Work; stop: AbortController } | null>(null);
export const forecastProblem = signal('');

let kept: KeptRuns | undefined;
let ahead: { key: string; signal: AbortSignal } | undefined;

function optionsFor(scene: Scene): Omit<ForecastOptions, 'runs'> {
  const { runner, plugins } = onWorkers({ ...extras, scene });
  kept ??= new KeptRuns(runner);
  return { runner: kept, plugins, profile: true };
}

function sceneWith(work: Work, values: Overrides): Scene {
  return applyInOrder(sceneOf(work.draft.value, work.plugins), values, work.plugins);
}

/** Plays runs of the values that the next forecast will start from, while the workers have nothing else to do. */
export function prepareForecast(work: Work, before: Overrides): void {
  const runs = work.data.value.forecast ? BASELINE.later : BASELINE.first;
  const key = JSON.stringify([work.scene.value.hash, before, runs]);
  const isAhead = ahead !== undefined && !ahead.signal.aborted;
  if (forecasting.value || (isAhead ? ahead?.key === key : areWorkersBusy())) return;
  const scene = sceneWith(work, before);
  const options = { ...optionsFor(scene), runs, signal: untilWanted() };
  ahead = { key, signal: options.signal };
  // Whatever is wrong with the scene, the forecast itself will say.
  playBaseline(scene, options).catch(() => {});
}

/** Plays paired runs for the work's forecast, which must be of its present values. It ends any earlier one. */
export async function runForecast(work: Work): Promise<void> {
  const asked = work.data.value.forecast as Forecast;
  const stop = new AbortController();
  const { signal } = stop;
  forecasting.value?.stop.abort();
  [forecasting.value, forecastProblem.value] = [{ work, stop }, ''];
  let [savedAt, settled] = [0, false];
  try {
    const scene = work.scene.value;
    const before = sceneWith(work, asked.before);
    const options = { ...optionsFor(scene), runs: ENOUGH.pairs, signal };
    for await (const update of forecast(before, scene, options)) {
      if (signal.aborted || work.data.value.forecast?.values !== asked.values) break;
      work.update({ forecast: { ...asked, update } });
      settled = isSettled(update);
      if (settled) stop.abort();
      if (performance.now() < savedAt + SAVE_MILLISECONDS) continue;
      savedAt = performance.now();
      void work.save();
    }
  } catch (problem) {
    if (!signal.aborted) forecastProblem.value = (problem as Error).message;
  }
  if (forecasting.value?.stop === stop) forecasting.value = null;
  if (settled) prepareForecast(work, asked.before);
  void work.save();
}
