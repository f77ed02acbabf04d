import { availableParallelism } from 'node:os';
import { isMainThread } from 'node:worker_threads';
import { Argument, program } from 'commander';
import { Piscina } from 'piscina';
import { positive } from '../soak/options.ts';
import { CLAIMS, SHIPPED } from './claims.ts';
import type { Figure, Measure } from './figures.ts';
import type { Sample } from './probes.ts';
import { type Place, runTrial, type Trial } from './trial.ts';

/** This file is its own worker. */
export default runTrial;

const BLOCK = 100;

function format({ value, interval, unit, target }: Figure): string {
  const number = (x: number): string =>
    unit === 'x' ? x.toFixed(2) : (unit === 's' ? x : x * 100).toFixed(value < 0.01 && unit === '%' ? 2 : 1);
  const text = `${number(value)}${unit === 'points' || unit === 's' ? ` ${unit}` : unit} (${number(interval[0])} to ${number(interval[1])})`;
  return target && !target.met ? `${text} **missed**` : text;
}

async function main(): Promise<void> {
  const { runs, buildings, firstBuilding, seed } = program
    .name('npm run experiments --')
    .description('Measures the claims about the AI, in the shipped scenes and in generated buildings.')
    .addArgument(new Argument('[claims...]', 'default: all').choices(Object.keys(CLAIMS)))
    .option('--runs <n>', 'runs of each variant in each column, which some claims scale', positive, 400)
    .option('--buildings <n>', 'how many buildings to generate', positive, 20)
    .option('--first-building <n>', 'the seed of the first of them', positive, 8001)
    .option('--seed <n>', 'the seed of the first run', positive, 200_001)
    .parse()
    .opts<{ runs: number; buildings: number; firstBuilding: number; seed: number }>();
  const pool = new Piscina({
    filename: import.meta.url,
    minThreads: availableParallelism(),
    maxThreads: availableParallelism(),
  });
  const done = new Map<string, Promise<Sample[]>>();
  const play = (trial: Trial): Promise<Sample[]> => {
    const samples = done.get(JSON.stringify(trial)) ?? pool.run(trial);
    done.set(JSON.stringify(trial), samples);
    return samples;
  };
  const measureOn =
    (generated: boolean): Measure =>
    async ({
      kind,
      team,
      scene = SHIPPED[kind],
      generated: options,
      overrides = {},
      probe = 'outcome',
      effort = 1,
      swap = false,
      staging,
    }) => {
      const places: Place[] = generated
        ? Array.from({ length: buildings }, (_, i) => ({ ...options, kind, building: firstBuilding + i }))
        : [scene];
      const each = Math.ceil((runs * effort) / places.length);
      const blocks = places.flatMap((place) =>
        Array.from({ length: Math.ceil(each / BLOCK) }, (_, block) =>
          play({
            place,
            overrides,
            team,
            probe,
            swap,
            staging,
            firstSeed: seed + block * BLOCK,
            runs: Math.min(BLOCK, each - block * BLOCK),
          }),
        ),
      );
      return (await Promise.all(blocks)).flat();
    };
  console.log(`| Claim | Target | Shipped scene | ${buildings} generated buildings |\n|---|---|---|---|`);
  for (const name of program.args.length > 0 ? program.args : Object.keys(CLAIMS)) {
    const [shipped, generated] = await Promise.all([CLAIMS[name](measureOn(false)), CLAIMS[name](measureOn(true))]);
    for (const [row, figure] of shipped.entries()) {
      console.log(`| ${figure.label} | ${figure.target?.text ?? ''} | ${format(figure)} | ${format(generated[row])} |`);
    }
  }
  await pool.destroy();
}

if (isMainThread) await main();
