/** A piece of the soak. Its seed decides all of it, so it can be run again alone. */
export type Job = (
  | { kind: 'runs'; seed: number; runs: number }
  | { kind: 'mutation'; seed: number }
  /** The file holds a case as a failure printed it. */
  | { kind: 'case'; file: string }
) & {
  /** Of processor time, in place of its kind's cap. */
  seconds?: number;
};

/** A job that takes more memory than this, or more seconds of processor time, has failed. */
export const MEMORY_CAP_MB = 1500;
const TIME_CAP: Record<Job['kind'], number> = { runs: 300, mutation: 60, case: 300 };
export const secondsFor = ({ kind, seconds = TIME_CAP[kind] }: Job): number => seconds;

/** Enough that the bake is a small share of the time. */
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
  if (job.kind === 'case') return `npm run soak -- --case ${job.file}`;
  return `npm run soak -- ${job.kind === 'runs' ? `--runs ${job.runs}` : '--mutations --runs 1'} --seed ${job.seed}`;
}
