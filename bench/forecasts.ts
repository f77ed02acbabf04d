import { randomStream } from '../src/core/random.ts';
import * as heistlab from '../src/index.ts';
import { Baseline, type BaseRun, marginsOf } from '../src/lab/baseline.ts';
import { BASELINE, ENOUGH, isSharp, playBaseline } from '../src/lab/forecast.ts';
import { KeptRuns } from '../src/lab/kept-runs.ts';
import { mean, times } from '../src/lab/numbers.ts';
import { type Figure, formatNumber, QUICK } from './harness.ts';

const LIMITS = QUICK ? { margin: 0.1, pairs: 500 } : ENOUGH;
const BASE_RUNS = QUICK ? 1000 : BASELINE.later;
const RESAMPLES = QUICK ? 20 : 500;
const PAIRS_AN_UPDATE = 10;

const side = (x: number): object => ({ agents: [{ role: 'rifleman', count: 2, at: [x, 0, 5] }] });
const ROOM = {
  timeLimit: 60,
  level: {
    boxes: [
      { min: [0, -0.2, 0], max: [16, 0, 10] },
      { min: [4, 0, 2], max: [5, 1.1, 4] },
      { min: [11, 0, 2], max: [12, 1.1, 4] },
    ],
  },
  teams: { red: side(2), blue: side(14) },
};

/** The shares of forecasts, drawn from these real pairs, whose interval misses their true difference. */
function misses(pairs: BaseRun[][]): { atEnd: number; ever: number } {
  const truth = mean(pairs.map((pair) => Number(pair[1].winner === 'red') - Number(pair[0].winner === 'red')));
  const random = randomStream(1, 'resamples');
  const missed = times(RESAMPLES, () => {
    const drawn = times(BASE_RUNS, () => pairs[Math.floor(random() * pairs.length)]);
    const baseline = new Baseline(
      'red',
      drawn.map(([base]) => base),
    );
    const wrong: boolean[] = [];
    for (const [index, [base, variant]] of drawn.entries()) {
      baseline.addPair(base, variant);
      if ((index + 1) % PAIRS_AN_UPDATE > 0) continue;
      const difference = baseline.difference();
      wrong.push(truth < difference.interval[0] || truth > difference.interval[1]);
      if (isSharp(difference, LIMITS.margin)) break;
    }
    return wrong;
  });
  return {
    atEnd: mean(missed.map((wrong) => Number(wrong.at(-1)))),
    ever: mean(missed.map((wrong) => Number(wrong.includes(true)))),
  };
}

export async function run(): Promise<Figure[]> {
  const before = await heistlab.loadScene(JSON.stringify(ROOM));
  const local = heistlab.createLocalRunner();
  const ready = new KeptRuns(local);
  await playBaseline(before, { runs: BASE_RUNS, runner: ready, profile: true });

  // Compiles the code of a forecast, which the first to be timed would otherwise pay for.
  const other = heistlab.withOverrides(before, { timeLimit: 59 });
  for await (const _ of heistlab.forecast(before, other, { runs: 300, runner: ready, profile: true }));

  const figures: Figure[] = [];
  for (const trait of ['aggressiveness', 'agility', 'endurance']) {
    const after = heistlab.withOverrides(before, { [`teams.red.traits.${trait}`]: 0.7 });
    async function timed(runner: KeptRuns): Promise<{ seconds: number; pairs: number }> {
      const start = process.cpuUsage();
      let pairs = 0;
      for await (const update of heistlab.forecast(before, after, { runs: LIMITS.pairs, runner, profile: true })) {
        pairs = update.pairs;
        if (isSharp(update.teams.red, LIMITS.margin)) break;
      }
      return { seconds: process.cpuUsage(start).user / 1e6, pairs };
    }
    const fresh = new KeptRuns(local);
    const [later, first] = [await timed(ready), await timed(fresh)];
    const [bases, variants] = [before, after].map((scene) =>
      (fresh.outcomesOf(scene) as BaseRun[]).slice(0, first.pairs).map((run) => ({ ...run, margins: marginsOf(run) })),
    );
    const { atEnd, ever } = misses(bases.map((base, index) => [base, variants[index]]));
    figures.push({
      work: `A later forecast of ${trait} against the first, CPU time`,
      detail:
        `${later.pairs} runs in ${formatNumber(later.seconds)} s against ${2 * first.pairs} in ${formatNumber(first.seconds)} s; ` +
        `intervals miss ${formatNumber(100 * atEnd)}% at the end, and ${formatNumber(100 * ever)}% at any update`,
      value: later.seconds / first.seconds,
      target: { atMost: 0.333 },
    });
  }
  return figures;
}
