import { type ChildProcess, fork } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { bundle } from '../bench/bundle.ts';
import { commandFor, type Job, MEMORY_CAP_MB, secondsFor } from './jobs.ts';
import { count, type Report } from './report.ts';
import { OUT_OF_TIME } from './watchdog.ts';

// Inside the project, where the bundle finds the packages that it leaves out.
const SCRATCH = join(import.meta.dirname, '../node_modules/.cache');
/** A job that waits for ever takes no processor time, so the clock ends it after this many times its cap. */
const PATIENCE = 20;
/** Runs make much short-lived garbage. With a core for each worker, threads that help to collect it only get in the way. */
const NODE_OPTIONS = [
  `--max-old-space-size=${MEMORY_CAP_MB}`,
  '--min-semi-space-size=64',
  '--max-semi-space-size=64',
  '--single-threaded-gc',
];

function ask(child: ChildProcess, job: Job): Promise<Report> {
  return new Promise((resolve) => {
    const settle = (report: Report): void => {
      clearTimeout(timer);
      child.off('message', settle).off('exit', died);
      resolve(report);
    };
    const fail = (failure: string): void => settle({ counts: {}, failures: [failure] });
    const seconds = secondsFor(job);
    const died = (code: number | null, signal: string | null): void =>
      fail(signal === OUT_OF_TIME ? `it took over ${seconds} s of processor time` : `it crashed (${signal ?? code})`);
    const timer = setTimeout(fail, PATIENCE * seconds * 1000, `it gave no answer in ${PATIENCE * seconds} s`);
    child.on('message', settle).on('exit', died).send(job);
  });
}

/** Runs the jobs in processes of their own, so that a hang or a crash is a failure like any other. */
export async function supervise(
  jobs: readonly Job[],
  processes: number,
  onReport: (done: number, failures: string[]) => void = () => {},
): Promise<Report> {
  mkdirSync(SCRATCH, { recursive: true });
  const folder = mkdtempSync(join(SCRATCH, 'heistlab-soak-'));
  const total: Report = { counts: {}, failures: [] };
  let [next, done] = [0, 0];
  async function work(program: string): Promise<void> {
    let child: ChildProcess | undefined;
    while (next < jobs.length) {
      const job = jobs[next++];
      child ??= fork(program, { execArgv: NODE_OPTIONS });
      const report = await ask(child, job);
      const failures = report.failures.map((failure) => `${commandFor(job)}\n${failure}`);
      for (const [what, amount] of Object.entries(report.counts)) count(total, what, amount);
      total.failures.push(...failures);
      onReport(++done, failures);
      if (failures.length === 0) continue;
      child.kill('SIGKILL');
      child = undefined;
    }
    child?.disconnect();
  }
  try {
    const program = await bundle(join(import.meta.dirname, 'worker.ts'), folder);
    await Promise.all(Array.from({ length: processes }, () => work(program)));
    return total;
  } finally {
    rmSync(folder, { recursive: true });
  }
}
