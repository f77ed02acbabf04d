import { signal } from '@preact/signals';
import { type ForecastOptions, type ForecastUpdate, forecast, playBaseline } from '../../lab/forecast.ts';
import { rememberRuns } from '../../lab/remember-runs.ts';
import type { Runner } from '../../lab/runner.ts';
import type { Scene } from '../../scene/index.ts';
import { applyInOrder } from '../session/tuning.ts';
import { extras } from '../state.ts';
import { sceneOf } from '../work/draft.ts';
import type { Forecast } from '../work/types.ts';
import type { Work } from '../work/work.ts';
import { onWorkers } from './host.ts';

/** A forecast goes on until every interval reaches no further than this to each side, or it has this many pairs. */
const ENOUGH = { margin: 0.03, pairs: 5000 };
const HEAD_START = 1000;
const SAVE_MILLISECONDS = 1000;

// Outside any component, so that a forecast goes on while another panel is open.
export const forecasting = signal<{ work: Work; stop: AbortController } | null>(null);
export const forecastProblem = signal('');

let remembering: Runner | undefined;
let headStart: { scene: Scene; stop: AbortController } | undefined;

function optionsFor(scene: Scene): Omit<ForecastOptions, 'runs'> {
  const { runner, plugins } = onWorkers({ ...extras, scene });
  remembering ??= rememberRuns(runner);
  return { runner: remembering, plugins };
}

/** Starts on the baseline's runs while the user is still reaching for a slider. */
export function prepareForecast(work: Work): void {
  const scene = work.scene.value;
  if (forecasting.value || headStart?.scene === scene) return;
  headStart?.stop.abort();
  headStart = { scene, stop: new AbortController() };
  // Whatever is wrong with the scene, the forecast itself will say.
  playBaseline(scene, { ...optionsFor(scene), runs: HEAD_START, signal: headStart.stop.signal }).catch(() => {});
}

export function isSettled({ teams, pairs }: ForecastUpdate): boolean {
  const isSharp = Object.values(teams).every(({ interval: [low, high] }) => high - low <= 2 * ENOUGH.margin);
  return isSharp || pairs >= ENOUGH.pairs;
}

/** Plays paired runs for the work's forecast, which must be of its present values. It ends any earlier one. */
export async function runForecast(work: Work): Promise<void> {
  const asked = work.data.value.forecast as Forecast;
  const stop = new AbortController();
  const { signal } = stop;
  forecasting.value?.stop.abort();
  headStart?.stop.abort();
  [forecasting.value, forecastProblem.value] = [{ work, stop }, ''];
  let savedAt = 0;
  try {
    const scene = work.scene.value;
    const before = applyInOrder(sceneOf(work.draft.value, work.plugins), asked.before, work.plugins);
    const options = { ...optionsFor(scene), runs: ENOUGH.pairs, profile: true, signal };
    for await (const update of forecast(before, scene, options)) {
      if (signal.aborted || work.data.value.forecast?.values !== asked.values) break;
      work.update({ forecast: { ...asked, update } });
      if (isSettled(update)) stop.abort();
      if (performance.now() < savedAt + SAVE_MILLISECONDS) continue;
      savedAt = performance.now();
      void work.save();
    }
  } catch (problem) {
    if (!signal.aborted) forecastProblem.value = (problem as Error).message;
  }
  if (forecasting.value?.stop === stop) forecasting.value = null;
  void work.save();
}
