import { execFile } from 'node:child_process';
import { availableParallelism, cpus } from 'node:os';
import { promisify } from 'node:util';
import { Option } from 'commander';
import type { Overrides } from '../src/core/commands.ts';
import { randomStream } from '../src/core/random.ts';
import { batch, createDispatcher, createExecutor, tune } from '../src/lab/index.ts';
import { lowest, sum, times } from '../src/lab/numbers.ts';
import { percent } from '../src/lab/wording.ts';
import { bakeLevel } from '../src/level/bake.ts';
import { loadScene, type Scene, withOverrides } from '../src/scene/index.ts';
import { median, QUICK } from './harness.ts';
import { benchCommand } from './options.ts';
import { PROBLEMS, type Problem, pathsOf, sceneOf } from './tuning-problems.ts';

const SEEDS = QUICK ? 2 : 10;
const TUNE_RUNS = 2000;
const RANDOM_POINTS = 60;
const RUNS_PER_RANDOM_POINT = 100;
const VALIDATION_RUNS = QUICK ? 1000 : 4000;
/** Each trial has this many seeds to itself. */
const SEED_STRIDE = 100_000;

const execute = createExecutor();
const runner = createDispatcher({ size: 1, bake: bakeLevel, send: async (request) => execute(request), close() {} });

async function rateOf(scene: Scene, values: Overrides, seed: number, runs: number): Promise<number> {
  return (await batch(withOverrides(scene, values), { runner, seed, runs })).teams.red.winRate;
}

async function tuned(scene: Scene, problem: Problem, seed: number, goal: object): Promise<number> {
  const vary = pathsOf(problem).map((path) => ({ path, from: 0, to: 1 }));
  const { best } = await tune(scene, { runner, seed, vary, budget: problem.budget, ...goal });
  // Its own validation stops when it looks good, so it is no fair judge.
  return rateOf(scene, best, seed + SEED_STRIDE / 2, VALIDATION_RUNS);
}

/** Each method returns the win rate, on fresh seeds, of the values that it chose. */
const METHODS = {
  maximize: (scene, problem, seed) => tuned(scene, problem, seed, { maximize: 'red', maxRuns: TUNE_RUNS }),
  target: (scene, problem, seed) => tuned(scene, problem, seed, { target: { team: 'red', rate: problem.target } }),
  /** Uniform points, scaled down to the budget when over it, all tried on the same seeds. */
  async random(scene, problem, seed) {
    const random = randomStream(seed, 'random search');
    const tried: { values: Overrides; rate: number }[] = [];
    while (tried.length < RANDOM_POINTS) {
      const drawn = pathsOf(problem).map(random);
      const scale = Math.min(1, problem.budget / sum(drawn));
      const values = Object.fromEntries(pathsOf(problem).map((path, index) => [path, scale * drawn[index]]));
      tried.push({ values, rate: await rateOf(scene, values, seed, RUNS_PER_RANDOM_POINT) });
    }
    return rateOf(scene, lowest(tried, ({ rate }) => -rate).values, seed + TUNE_RUNS, VALIDATION_RUNS);
  },
} satisfies Record<string, (scene: Scene, problem: Problem, seed: number) => Promise<number>>;

type Method = keyof typeof METHODS;

const TRIALS = PROBLEMS.flatMap((problem) =>
  (Object.keys(METHODS) as Method[]).flatMap((method) =>
    times(SEEDS, (index) => ({
      problem,
      method,
      seed: (index + 1) * SEED_STRIDE,
    })),
  ),
);

/** Runs every `shares`th trial, and prints their rates. */
async function runShare(share: number, shares: number): Promise<void> {
  const rates: number[] = [];
  for (const { problem, method, seed } of TRIALS.filter((_, index) => index % shares === share)) {
    rates.push(await METHODS[method](await loadScene(sceneOf(problem)), problem, seed));
  }
  console.log(JSON.stringify(rates));
}

async function printTable(): Promise<void> {
  const shares = Math.min(TRIALS.length, availableParallelism());
  const start = performance.now();
  console.log(`Node ${process.version}, ${shares} x ${cpus()[0].model}${QUICK ? ' (a trial: do not quote)' : ''}\n`);
  const self = [...process.execArgv, ...process.argv.slice(1)];
  const outputs = await Promise.all(
    times(shares, (share) => promisify(execFile)(process.execPath, [...self, '--share', `${share}`, `${shares}`])),
  );
  const rates = TRIALS.map(
    (_, index): number => JSON.parse(outputs[index % shares].stdout)[Math.floor(index / shares)],
  );
  const spread = (all: number[]): string =>
    `${percent(median(all))} (${percent(Math.min(...all))} to ${percent(Math.max(...all))})`;

  console.log(
    '| Problem | Parameters | Budget | `tune`, 2,000 runs | Random search, 6,000 runs | Target | Landed on | Within 3 points |',
  );
  console.log('|---|---|---|---|---|---|---|---|');
  for (const problem of PROBLEMS) {
    const [best, random, landed] = ['maximize', 'random', 'target'].map((method) =>
      rates.filter((_, index) => TRIALS[index].problem === problem && TRIALS[index].method === method),
    );
    const near = landed.filter((rate) => Math.abs(rate - problem.target) < 0.03001).length;
    const cells = [problem.name, pathsOf(problem).length, problem.budget, spread(best), spread(random)];
    console.log(`| ${[...cells, percent(problem.target), spread(landed), `${near} of ${SEEDS}`].join(' | ')} |`);
    if (median(best) < median(random) || near < SEEDS) process.exitCode = 1;
  }
  const seconds = Math.round((performance.now() - start) / 1000);
  console.log(
    `\nMedians and ranges of ${SEEDS} seeds, each validated on ${VALIDATION_RUNS} fresh seeds. ${seconds} s.`,
  );
}

const { share } = benchCommand('tuning', 'Sets tune against random search, on three small fights.')
  .addOption(new Option('--share <index and count...>').hideHelp())
  .parse()
  .opts<{ share?: string[] }>();
if (share) await runShare(Number(share[0]), Number(share[1]));
else await printTable();
