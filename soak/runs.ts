import fc from 'fast-check';
import { InputError } from '../src/core/errors.ts';
import { toTicks } from '../src/core/units.ts';
import { bakeLevel } from '../src/level/bake.ts';
import type { Level } from '../src/level/level.ts';
import { loadLevel, saveLevel } from '../src/level/store.ts';
import { generateScene } from '../src/scene/generate/index.ts';
import { loadScene } from '../src/scene/index.ts';
import { SHIPPED_NAMES, shippedSceneText } from '../src/scene/shipped.ts';
import * as sim from '../src/sim/index.ts';
import { type Building, createBuilding } from './buildings.ts';
import { type Case, casesIn, RUNS_IN_A_CASE, type Run } from './cases.ts';
import { sendNonsense } from './invariants/host.ts';
import { count, type Report } from './report.ts';
import { shrink } from './shrink.ts';
import { watch } from './watch.ts';

/** A panel reads the world once in this many ticks. */
const PRY_EVERY = 150;
const SHRINKING_SECONDS = 60;
const RUNS_FOR_TEN_WHOLE = 500;

/** What a failure prints. With no `setup`, its runs are that building's of full length. */
interface SavedCase extends Partial<Case> {
  building: number;
  runs: Run[];
}

function pry(world: sim.World): void {
  const { agents } = sim.readFrame(world);
  const { id, pos } = agents[sim.tickOf(world) % agents.length];
  sim.findPath(world, agents[0].pos, pos);
  sim.findPath(world, pos, agents[0].pos, { agent: id });
  sendNonsense(world, id, world.seed + sim.tickOf(world));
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
  const fresh = start(sim.createWorld(world.origin, loadLevel(savedLevel) as Level), run);
  // By turns, so that whatever a step leaves outside its world reaches the other one.
  while (!sim.isOver(twin) && sim.tickOf(twin) < limit) {
    sim.step(fresh);
    sim.step(twin);
  }
  const { hash, reason, ticks } = sim.runToEnd(twin);
  if (hash !== sim.hashWorld(world)) throw new Error(`restored at tick ${from}, the run ends on another hash`);
  if (sim.runToEnd(fresh).hash !== hash) throw new Error('on a freshly loaded level, the run ends on another hash');
  count(report, `ended: ${reason}`);
  count(report, 'ticks', ticks);
  count(report, 'runs');
}

async function playCase(
  building: Building,
  savedLevel: Uint8Array,
  { setup, runs }: Case,
  report: Report,
): Promise<void> {
  const scene = await loadScene({ ...setup, level: building.source });
  const [world, twin] = [sim.createWorld(scene, building.level), sim.createWorld(scene, building.level)];
  for (const run of runs) play(world, twin, savedLevel, run, report);
}

/** Two failures are the same if their messages differ only in numbers. */
const kindOf = (error: unknown): string =>
  String(error)
    .split('\n')[0]
    .replace(/-?\d+(\.\d+)?(e-?\d+)?/g, '');

async function checkBuilding(building: Building, seed: number, runs: number, report: Report): Promise<void> {
  const savedLevel = saveLevel(building.level);
  const property = fc.asyncProperty(casesIn(building), (drawn) => playCase(building, savedLevel, drawn, report));
  const numRuns = Math.ceil(runs / RUNS_IN_A_CASE);
  const { counterexample, errorInstance } = await fc.check(property, { seed, numRuns, endOnFailure: true });
  if (!counterexample) return;
  let last = errorInstance as Error;
  const stillFails = (candidate: Case): Promise<boolean> =>
    playCase(building, savedLevel, candidate, { counts: {}, failures: [] }).then(
      () => false,
      (error: Error) => {
        if (kindOf(error) === kindOf(errorInstance)) last = error;
        return last === error;
      },
    );
  // The runs come first, since every later try is quicker for each one that goes.
  const small = await shrink(
    { runs: counterexample[0].runs, setup: counterexample[0].setup },
    stillFails,
    SHRINKING_SECONDS,
  );
  report.failures.push(`${last.stack}\n${JSON.stringify({ building: seed, ...small })}`);
}

/** A shipped scene or a generated heist, by turns, played to its end. */
async function checkWholeRuns(seed: number, runs: Run[], report: Report): Promise<void> {
  const name = SHIPPED_NAMES[(seed >> 1) % SHIPPED_NAMES.length];
  const scene = await loadScene(seed % 2 ? await shippedSceneText(name) : generateScene(seed, { kind: 'heist' }));
  const level = bakeLevel(scene.level);
  const savedLevel = saveLevel(level);
  const [world, twin] = [sim.createWorld(scene, level), sim.createWorld(scene, level)];
  for (const [index, run] of runs.entries()) {
    try {
      play(world, twin, savedLevel, run, report);
      count(report, 'runs of full length');
    } catch (error) {
      // With the run before it, which the twin has behind it.
      const saved: SavedCase = { building: seed, runs: runs.slice(Math.max(0, index - 1), index + 1) };
      report.failures.push(`${scene.name}, seed ${run.seed}: ${(error as Error).stack}\n${JSON.stringify(saved)}`);
    }
  }
}

/** Checks the invariants over this many runs, nearly all in one building. The seed decides everything about them. */
export async function checkRuns(seed: number, runs: number): Promise<Report> {
  const report: Report = { counts: {}, failures: [] };
  const whole = RUNS_IN_A_CASE * Math.floor(runs / RUNS_FOR_TEN_WHOLE);
  await checkBuilding(await createBuilding(seed), seed, runs - whole, report);
  const wholeRuns = Array.from({ length: whole }, (_, index) => ({
    seed: seed * whole + index,
    commands: [],
    restoreAt: (index + 1) / (10 * whole),
  }));
  if (whole > 0) await checkWholeRuns(seed, wholeRuns, report);
  return report;
}

export async function checkCase({ building: seed, setup, runs }: SavedCase): Promise<Report> {
  const report: Report = { counts: {}, failures: [] };
  if (setup) {
    const building = await createBuilding(seed);
    await playCase(building, saveLevel(building.level), { setup, runs }, report).catch((error: Error) =>
      report.failures.push(`${error.stack}`),
    );
  } else await checkWholeRuns(seed, runs, report);
  return report;
}
