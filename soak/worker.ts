import { type Job, MEMORY_CAP_MB } from './jobs.ts';
import { checkMutation } from './mutations/open.ts';
import type { Report } from './report.ts';
import { checkRuns } from './runs.ts';

process.on('message', async (job: Job) => {
  const report: Report = job.kind === 'runs' ? await checkRuns(job.seed, job.runs) : await checkMutation(job.seed);
  // The cap on the heap leaves typed arrays out.
  const peak = process.resourceUsage().maxRSS / 1024;
  if (peak > MEMORY_CAP_MB) report.failures.push(`it took ${Math.round(peak)} MB`);
  process.send?.(report);
});
