import { h, render } from 'preact';
import { batch, tune } from '../../../src/lab/index.ts';
import { bakeLevel } from '../../../src/level/bake.ts';
import { Forecast } from '../../../src/sandbox/lab/forecast.tsx';
import { chanceCurve } from '../../../src/sandbox/lab/futures.ts';
import { LabPanel } from '../../../src/sandbox/lab/lab-panel.tsx';
import { createWorkerRunner } from '../../../src/sandbox/lab/worker-runner.ts';
import { withOverrides } from '../../../src/scene/index.ts';
import * as sim from '../../../src/sim/index.ts';
import { room } from '../fixtures.ts';

const scene = withOverrides(await room(), { timeLimit: 50 });
const level = bakeLevel(scene.level);
const calls = [];
const record = (call) => calls.push(call);

// The lab's parts as the sandbox mounts them, and handles for the tests.
window.lab = {
  ...{ scene, level, calls, sim, batch, tune, chanceCurve, createWorkerRunner, withOverrides },
  showPanel: () => render(h(LabPanel, { scene, level, onPlay: record, onApply: record }), document.body),
  showForecast: (change) =>
    render(h(Forecast, { scene: withOverrides(scene, change), level, before: scene }), document.body),
};
