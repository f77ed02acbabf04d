import { h, render } from 'preact';
import { batch, tune } from '../../../src/lab/index.ts';
import { bakeLevel } from '../../../src/level/bake.ts';
import { Forecast } from '../../../src/sandbox/lab/forecast.tsx';
import { runForecast } from '../../../src/sandbox/lab/forecasting.ts';
import { chanceCurve } from '../../../src/sandbox/lab/futures.ts';
import { areWorkersBusy } from '../../../src/sandbox/lab/host.ts';
import { LabPanel } from '../../../src/sandbox/lab/lab-panel.tsx';
import { createWorkerRunner } from '../../../src/sandbox/lab/worker-runner.ts';
import { draftOf } from '../../../src/sandbox/work/draft.ts';
import { firstStep } from '../../../src/sandbox/work/steps.ts';
import { Work } from '../../../src/sandbox/work/work.ts';
import { withOverrides } from '../../../src/scene/index.ts';
import * as sim from '../../../src/sim/index.ts';
import { room } from '../fixtures.ts';

const before = { timeLimit: 50 };
const work = Work.begin('own:room', firstStep(draftOf(await room(), []), { overrides: before }), []);
const scene = work.scene.value;
const level = bakeLevel(scene.level);
const calls = [];
const record = (...call) => calls.push(call.at(-1));

function showForecast(change) {
  work.push('tuned value', { overrides: { ...before, ...change } });
  void runForecast(work.update({ forecast: { ...work.conditions, before, update: null } }));
  render(
    h(() => h(Forecast, { work, forecast: work.data.value.forecast })),
    document.body,
  );
}

// The lab's parts as the sandbox mounts them, and handles for the tests.
window.lab = {
  ...{ scene, level, calls, sim, batch, tune, chanceCurve, createWorkerRunner, withOverrides, showForecast },
  areWorkersBusy,
  lastForecast: () => work.data.value.forecast.update,
  showPanel: () => render(h(LabPanel, { work, onPlay: record, onApply: record }), document.body),
};
