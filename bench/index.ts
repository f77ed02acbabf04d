import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { Argument } from 'commander';
import { bundle } from './bundle.ts';
import { QUICK, SCRATCH } from './harness.ts';
import { benchCommand } from './options.ts';

const NEED_THE_COMMAND = ['workers', 'browser', 'start-up', 'batch-memory', 'features'];
const PARTS = [
  'game',
  'kernel',
  'sight',
  'path',
  'crowd',
  'civilians',
  'asking',
  'forecasts',
  'allocation',
  'bake',
  ...NEED_THE_COMMAND,
];

/** Users run bundled code, and a process of its own keeps one part's compiled code from slowing the next. */
async function runPart(name: string): Promise<boolean> {
  const entry = join(SCRATCH, `${name}.ts`);
  const quoted = (file: string): string => JSON.stringify(join(import.meta.dirname, file));
  writeFileSync(
    entry,
    `import { formatFigure } from ${quoted('harness.ts')};
     import { run } from ${quoted(`${name}.ts`)};
     for (const figure of await run()) console.log(formatFigure(figure));`,
  );
  const options = ['--expose-gc', await bundle(entry, join(SCRATCH, name)), ...(QUICK ? ['--quick'] : [])];
  return spawnSync(process.execPath, options, { stdio: 'inherit' }).status === 0;
}

const { args } = benchCommand('bench', 'Times Heistlab against its peers, taking turns on the same input.')
  .addArgument(new Argument('[parts...]', 'default: all').choices(PARTS))
  .parse();
const chosen = args.length ? args : PARTS;

mkdirSync(SCRATCH, { recursive: true });
console.log(`Node ${process.version}, ${cpus().length} x ${cpus()[0].model}${QUICK ? ' (a trial: do not quote)' : ''}`);
if (chosen.some((name) => NEED_THE_COMMAND.includes(name))) {
  const { status } = spawnSync('npx tsx scripts/build.ts code', {
    shell: true,
    stdio: ['ignore', 'ignore', 'inherit'],
  });
  if (status !== 0) process.exit(1);
}
for (const name of chosen) {
  console.log(`\n[${name}]`);
  if (!(await runPart(name))) process.exitCode = 1;
}
