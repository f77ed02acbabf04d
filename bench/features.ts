import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { commandTimes } from './features/command-line.ts';
import { writeInputs } from './features/inputs.ts';
import { libraryTimes } from './features/library.ts';
import { Stopwatch } from './features/stopwatch.ts';
import { type Figure, formatTime, SCRATCH } from './harness.ts';

const WIDTHS = [46, 10, 10];

function printRow(...cells: string[]): void {
  console.log(cells.map((cell, i) => (i === 0 ? cell.padEnd(WIDTHS[i]) : cell.padStart(WIDTHS[i]))).join(''));
}

/** Every feature on a small and a large input. It has no targets: it shows which grows faster than its input. */
export async function run(): Promise<Figure[]> {
  const folder = join(SCRATCH, 'feature-files');
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder);
  process.env.HEISTLAB_CACHE = join(folder, 'cache');
  const inputs = writeInputs(folder);
  for (const { name, about } of inputs) console.log(`${name}: ${about}`);
  printRow('', ...inputs.map(({ name }) => name));
  const watches = inputs.map(() => new Stopwatch());
  for (const [i, input] of inputs.entries()) {
    await libraryTimes(input, watches[i]);
    commandTimes(input, watches[i]);
  }
  for (const feature of watches[0].times.keys()) {
    printRow(feature, ...watches.map(({ times }) => formatTime(times.get(feature) ?? Number.NaN)));
  }
  return [];
}
