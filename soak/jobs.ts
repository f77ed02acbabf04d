/** A piece of the soak. Its seed decides all of it, so it can be run again alone. */
export type Job = { kind: 'runs'; seed: number; runs: number } | { kind: 'mutation'; seed: number };

/** A job that takes more memory than this, or more seconds, has failed. */
export const MEMORY_CAP_MB = 1500;
export const TIME_CAP: Record<Job['kind'], number> = { runs: 300, mutation: 60 };

/** A bake takes as long as some fifty runs. */
const RUNS_IN_A_BUILDING = 500;

export function runJobs(runs: number, firstSeed: number): Job[] {
  return Array.from({ length: Math.ceil(runs / RUNS_IN_A_BUILDING) }, (_, i) => ({
    kind: 'runs',
    seed: firstSeed + i,
    runs: Math.min(RUNS_IN_A_BUILDING, runs - i * RUNS_IN_A_BUILDING),
  }));
}

export function mutationJobs(mutations: number, firstSeed: number): Job[] {
  return Array.from({ length: mutations }, (_, i) => ({ kind: 'mutation', seed: firstSeed + i }));
}

export function commandFor(job: Job): string {
  return `npm run soak -- ${job.kind === 'runs' ? `--runs ${job.runs}` : '--mutations --runs 1'} --seed ${job.seed}`;
}
