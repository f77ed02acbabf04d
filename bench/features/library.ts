import { readFileSync, writeFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { toTicks } from '../../src/core/units.ts';
import * as heistlab from '../../src/index.ts';
import { Simulation } from '../../src/sandbox/session/simulation.ts';
import { loadAndBake } from '../building.ts';
import { agree } from '../harness.ts';
import { heistTimes } from './heist.ts';
import { type Input, RUN_SECONDS, VARIED } from './inputs.ts';
import { questionTimes } from './questions.ts';
import { replaying } from './replaying.ts';
import type { Stopwatch } from './stopwatch.ts';

const { bakeLevel, createWorld, loadScene, step, tickOf, withOverrides } = heistlab;

async function building(input: Input, watch: Stopwatch): Promise<void> {
  const bytes = readFileSync(input.file('building.jsonc'));
  const loaded = await watch.best('load', () => loadScene(bytes));
  const scene = withOverrides(loaded, { timeLimit: RUN_SECONDS });
  const saved = heistlab.saveLevel(await watch.best('bake', () => bakeLevel(scene.level)));
  const level = await watch.best('cached bake', () => heistlab.levelKey(scene.level) && heistlab.loadLevel(saved));
  if (!level) throw new Error('The saved level does not load');
  await watch.best('check', () => [heistlab.checkPlacement(scene, level), heistlab.checkBehaviour(scene)]);
  await watch.best('params', () => heistlab.listParams(scene));
  await watch.best('export', () => heistlab.exportScene(scene));
  const world = await watch.best('createWorld', () => createWorld(scene, level));
  const start = await watch.best('snapshot', () => heistlab.snapshot(world));
  await watch.once(`first run of ${RUN_SECONDS} s`, () => heistlab.runToEnd(world));
  await watch.best(`later run of ${RUN_SECONDS} s`, () => {
    heistlab.resetWorld(world, 1);
    return heistlab.runToEnd(world);
  });
  await watch.best('readFrame', () => heistlab.readFrame(world));
  await watch.best('inspectAgent', () => heistlab.inspectAgent(world, scene.agents[0].id));
  await watch.best('restore', () => heistlab.restore(world, start));
  await watch.best('restore, set and step', () => {
    heistlab.restore(world, start);
    heistlab.command(world, { type: 'set', path: VARIED, value: 0.9 });
    step(world);
  });
  const vary = [heistlab.parseAxis(`${VARIED}=0:1:${1 / (input.sweepPoints - 1)}`)];
  const runner = replaying(level, 1);
  await heistlab.batch(scene, { runs: 1, runner });
  await watch.best('sweep, less its runs', () => heistlab.sweep(scene, { vary, runs: 1, runner }));
}

async function mesh(input: Input, watch: Stopwatch): Promise<void> {
  const bytes = readFileSync(input.file('terrain.jsonc'));
  const scene = await watch.best('mesh import', () =>
    loadScene(bytes, { readFile: () => readFile(input.file('terrain.obj')) }),
  );
  await watch.best('mesh bake', () => bakeLevel(scene.level));
  await watch.best('mesh cache key', () => heistlab.levelKey(scene.level));
}

async function longRun({ traceSeconds }: Input, watch: Stopwatch, bank: Baked): Promise<void> {
  const scene = withOverrides(bank.scene, { endless: true });
  const ticks = toTicks(traceSeconds);
  const text = await watch.best('run with a trace', () => {
    const world = createWorld(scene, bank.level);
    const lines: string[] = [];
    const recorder = heistlab.recordTrace(world, {}, (line) => lines.push(line));
    while (tickOf(world) < ticks) {
      step(world);
      recorder.afterStep();
    }
    recorder.finish();
    return lines.join('');
  });
  const bytes = Buffer.from(text);
  const { frames } = await watch.best('trace read', () => heistlab.readTrace(bytes));
  agree(frames.at(-1)?.tick === ticks, 'the trace is not whole');
  const simulation = new Simulation({ scene, level: bank.level, seed: 1, plugins: [], commands: [] });
  await watch.once('seek to the unseen end', () => simulation.seek(ticks));
  await watch.best('seek back and forth', () => {
    simulation.seek(ticks / 2 - 1);
    simulation.seek(ticks - 1);
  });
}

async function tables({ rows: runs, file }: Input, watch: Stopwatch, { scene, level }: Baked): Promise<void> {
  const runner = replaying(level, 3);
  await heistlab.batch(scene, { runs: 1, runner });
  const rows: heistlab.Row[] = [];
  const result = await watch.once('batch, less its runs', () =>
    heistlab.batch(scene, { runs, runner, details: true, onRow: (row) => void rows.push(row) }),
  );
  await watch.best('report', () => heistlab.renderReport(result));
  for (const [name, table] of Object.entries({ runs: heistlab.runTable(), agents: heistlab.agentTable() })) {
    const lines = await watch.best(`CSV of ${name}`, () => rows.map(table.lines));
    writeFileSync(file(`${name}.csv`), table.header + lines.join(''));
  }
}

type Baked = Awaited<ReturnType<typeof loadAndBake>>;

/** Also writes the tables that the command line then resumes. */
export async function libraryTimes(input: Input, watch: Stopwatch): Promise<void> {
  const bank = await loadAndBake(await heistlab.shippedSceneText('bank'));
  await building(input, watch);
  await mesh(input, watch);
  await longRun(input, watch, bank);
  await tables(input, watch, bank);
  await questionTimes(input, watch, bank.scene, bank.level);
  await heistTimes(input, watch);
}
