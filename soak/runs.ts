import fc from 'fast-check';
import { InputError } from '../src/core/errors.ts';
import { toTicks } from '../src/core/units.ts';
import type { Level } from '../src/level/level.ts';
import { loadLevel, saveLevel } from '../src/level/store.ts';
import { loadScene } from '../src/scene/index.ts';
import * as sim from '../src/sim/index.ts';
import { type Building, createBuilding } from './buildings.ts';
import { casesIn, RUNS_IN_A_CASE, type Run } from './cases.ts';
import { count, type Report } from './report.ts';
import { watch } from './watch.ts';

/** A panel reads the world once in this many ticks. */
const PRY_EVERY = 150;

function pry(world: sim.World): void {
  const { agents } = sim.readFrame(world);
  const { id } = agents[sim.tickOf(world) % agents.length];
  sim.inspectAgent(world, id);
  sim.explainWhyNot(world, id, 'reload');
}

function start(world: sim.World, { seed, commands }: Run): sim.World {
  sim.resetWorld(world, seed);
  for (const input of commands) {
    try {
      sim.command(world, input);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
  }
  return world;
}

/**
 * Plays the run under watch; then from a snapshot and unobserved in `twin`, which has another run behind it; then in a
 * new world on a level that nothing has used.
 */
function play(world: sim.World, twin: sim.World, savedLevel: Uint8Array, run: Run, report: Report): void {
  const { seed, restoreAt } = run;
  start(world, run);
  const limit = toTicks(world.scene.timeLimit);
  const restoreTick = Math.floor(restoreAt * limit);
  let saved = sim.snapshot(world);
  const watched = watch(world);
  while (!sim.isOver(world)) {
    if (sim.tickOf(world) >= limit) throw new Error('the run has outlasted its time limit');
    for (const { type } of watched.step()) count(report, `${type} events`);
    if (sim.tickOf(world) === restoreTick) saved = sim.snapshot(world);
    if (sim.tickOf(world) % PRY_EVERY === seed % PRY_EVERY) pry(world);
  }
  watched.stop();
  sim.restore(twin, saved);
  const from = sim.tickOf(twin);
  const { hash, reason, ticks } = sim.runToEnd(twin);
  if (hash !== sim.hashWorld(world)) throw new Error(`restored at tick ${from}, the run ends on another hash`);
  const fresh = start(sim.createWorld(world.origin, loadLevel(savedLevel) as Level), run);
  if (sim.runToEnd(fresh).hash !== hash) throw new Error('on a freshly loaded level, the run ends on another hash');
  count(report, `ended: ${reason}`);
  count(report, 'ticks', ticks);
  count(report, 'runs');
}

async function checkBuilding(building: Building, seed: number, runs: number, report: Report): Promise<void> {
  const savedLevel = saveLevel(building.level);
  const property = fc.asyncProperty(casesIn(building), async ({ setup, runs: all }) => {
    const scene = await loadScene({ ...setup, level: building.source });
    const [world, twin] = [sim.createWorld(scene, building.level), sim.createWorld(scene, building.level)];
    all.forEach((run, index) => {
      try {
        play(world, twin, savedLevel, run, report);
      } catch (error) {
        throw new Error(`${(error as Error).stack}\n${JSON.stringify({ setup, run, index })}`);
      }
    });
  });
  const numRuns = Math.ceil(runs / RUNS_IN_A_CASE);
  const { failed, errorInstance } = await fc.check(property, { seed, numRuns, endOnFailure: true });
  if (failed) report.failures.push((errorInstance as Error).message);
}

/** Checks the invariants over this many runs in one building. The seed decides the building and all that is in it. */
export async function checkRuns(seed: number, runs: number): Promise<Report> {
  const report: Report = { counts: {}, failures: [] };
  await checkBuilding(await createBuilding(seed), seed, runs, report);
  return report;
}
