import { availableParallelism } from 'node:os';
import { program } from 'commander';
import { type Job, mutationJobs, runJobs } from './jobs.ts';
import { positive } from './options.ts';
import { supervise } from './supervise.ts';

const {
  case: file,
  mutations,
  runs,
  seed,
  workers,
} = program
  .name('npm run soak --')
  .description('Checks the invariants over random runs, or opens damaged scenes, traces, links and meshes.')
  .option('--mutations', 'open damaged files')
  .option('--runs <n>', 'how many: 100,000 runs or 10,000 files unless given', positive)
  .option('--seed <n>', 'the first building or file', positive, 1)
  .option('--case <file>', 'play only this case, saved from a failure')
  .option('--workers <n>', 'processes', positive, availableParallelism())
  .parse()
  .opts<{ case?: string; mutations?: boolean; runs?: number; seed: number; workers: number }>();

const drawn = mutations ? mutationJobs(runs ?? 10_000, seed) : runJobs(runs ?? 100_000, seed);
const jobs: Job[] = file === undefined ? drawn : [{ kind: 'case', file }];
const started = performance.now();
const { counts, failures } = await supervise(jobs, workers, (done, found) => {
  for (const failure of found) console.log(`FAILED ${failure}\n`);
  if (done % Math.ceil(jobs.length / 10) === 0) console.error(`${Math.round((100 * done) / jobs.length)}%`);
});
for (const what of Object.keys(counts).sort()) console.log(`${counts[what].toLocaleString('en').padStart(12)} ${what}`);
console.log(`${failures.length} failures in ${Math.round((performance.now() - started) / 1000)} s`);
process.exitCode = failures.length > 0 ? 1 : 0;
