import { batch, createLocalRunner, parseAxis, tune } from '../src/lab/index.ts';
import { mean, times } from '../src/lab/numbers.ts';
import { percent } from '../src/lab/wording.ts';
import { loadScene, withOverrides } from '../src/scene/index.ts';
import { shippedSceneText } from '../src/scene/shipped.ts';
import { QUICK } from './harness.ts';
import { benchCommand } from './options.ts';

benchCommand(
  'tuning:bank',
  'Makes fresh searches for a target on bank, each judged by a batch that shares no seed with them.',
).parse();

const SEARCHES = QUICK ? 2 : 30;
const JUDGING_RUNS = QUICK ? 500 : 6000;
const SEED_STRIDE = 100_000;
const PATH = 'teams.security.traits.endurance';
const target = { team: 'crew', rate: 0.6 };

const scene = await loadScene(await shippedSceneText('bank'));
const runner = createLocalRunner();
const rates = new Map<unknown, number>();
const costs: number[] = [];
let near = 0;

for (const seed of times(SEARCHES, (index) => (index + 1) * SEED_STRIDE)) {
  const result = await tune(scene, { runner, seed, target, vary: [parseAxis(`${PATH}=0:1`)] });
  const value = result.best[PATH];
  const rate =
    rates.get(value) ??
    (await batch(withOverrides(scene, result.best), { runner, runs: JUDGING_RUNS })).teams.crew.winRate;
  rates.set(value, rate);
  costs.push(result.runsUsed + result.validation.runs);
  if (Math.abs(rate - target.rate) <= 0.03) near++;
  console.log(`seed ${seed}: ${result.verdict} at ${value} in ${costs.at(-1)} runs; judged ${percent(rate)}`);
}
console.log(`${Math.round(mean(costs))} runs a search; within 3 points in ${near} of ${SEARCHES}.`);
