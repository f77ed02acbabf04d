import { availableParallelism } from 'node:os';
import { parseArgs } from 'node:util';
import { isMainThread } from 'node:worker_threads';
import { Piscina } from 'piscina';
import { unknownName } from '../src/core/errors.ts';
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
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      runs: { type: 'string', default: '400' },
      buildings: { type: 'string', default: '20' },
      'first-building': { type: 'string', default: '8001' },
      seed: { type: 'string', default: '200001' },
    },
  });
  const [runs, buildings, firstBuilding, seed] = [
    values.runs,
    values.buildings,
    values['first-building'],
    values.seed,
  ].map(Number);
  const unknown = positionals.find((name) => !Object.hasOwn(CLAIMS, name));
  if (
    unknown !== undefined ||
    ![runs, buildings, firstBuilding, seed].every((value) => Number.isInteger(value) && value > 0)
  ) {
    console.error(
      unknown === undefined
        ? 'Each option takes a whole number above 0.'
        : unknownName('claim', unknown, Object.keys(CLAIMS)),
    );
    process.exit(2);
  }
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
  for (const name of positionals.length > 0 ? positionals : Object.keys(CLAIMS)) {
    const [shipped, generated] = await Promise.all([CLAIMS[name](measureOn(false)), CLAIMS[name](measureOn(true))]);
    for (const [row, figure] of shipped.entries()) {
      console.log(`| ${figure.label} | ${figure.target?.text ?? ''} | ${format(figure)} | ${format(generated[row])} |`);
    }
  }
  await pool.destroy();
}

if (isMainThread) await main();
