import { readFileSync } from 'node:fs';
import { type Job, MEMORY_CAP_MB, secondsFor } from './jobs.ts';
import { checkMutation } from './mutations/open.ts';
import type { Report } from './report.ts';
import { checkCase, checkRuns } from './runs.ts';
import { startWatchdog } from './watchdog.ts';

const allow = startWatchdog();

function carryOut(job: Job): Promise<Report> {
  if (job.kind === 'case') return checkCase(JSON.parse(readFileSync(job.file, 'utf8')));
  return job.kind === 'runs' ? checkRuns(job.seed, job.runs) : checkMutation(job.seed);
}

process.on('message', async (job: Job) => {
  allow(secondsFor(job));
  const report = await carryOut(job);
  // The cap on the heap leaves typed arrays out.
  const peak = process.resourceUsage().maxRSS / 1024;
  if (peak > MEMORY_CAP_MB) report.failures.push(`it took ${Math.round(peak)} MB`);
  process.send?.(report);
});
