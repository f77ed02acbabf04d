import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { HEISTLAB, runNode } from './command.ts';
import { agree, type Figure, formatBytes, formatNumber, QUICK, SCRATCH } from './harness.ts';

const FEW = QUICK ? 1000 : 10_000;
const MANY = FEW * 10;

/** Runs are short, because what might pile up is kept for each run and not for each tick. */
const DUEL = {
  timeLimit: 4,
  level: { boxes: [{ min: [0, -0.2, 0], max: [12, 0, 8] }] },
  teams: {
    red: { goal: 'eliminate', agents: [{ role: 'rifleman', at: [2, 0, 4], facing: [1, 0] }] },
    blue: { goal: 'eliminate', agents: [{ role: 'rifleman', at: [10, 0, 4], facing: [-1, 0] }] },
  },
};

const REPORT_PEAK = `import { isMainThread } from 'node:worker_threads';
  if (isMainThread) process.on('exit', () => console.error('peak', process.resourceUsage().maxRSS));`;

function peakBytes(scene: string, runs: number): number {
  const { stdout, stderr } = runNode(
    ...['--import', `data:text/javascript,${encodeURIComponent(REPORT_PEAK)}`, HEISTLAB, 'batch', scene],
    ...['--runs', `${runs}`, '--workers', '2', '--out', join(SCRATCH, 'duel.csv'), '--force', '--json'],
  );
  agree(JSON.parse(stdout).runs === runs, 'the batch stopped short');
  return Number(/peak (\d+)/.exec(stderr)?.[1]) * 1024;
}

export async function run(): Promise<Figure[]> {
  const scene = join(SCRATCH, 'duel.json');
  writeFileSync(scene, JSON.stringify(DUEL));
  // Fills the bake cache, so that neither peak includes a bake.
  runNode(HEISTLAB, 'run', scene);
  const [few, many] = [peakBytes(scene, FEW), peakBytes(scene, MANY)];
  return [
    {
      work: `Peak memory of a batch of ${formatNumber(MANY)} against ${formatNumber(FEW)}`,
      detail: `${formatBytes(many)} against ${formatBytes(few)} resident, for a short duel on two workers, writing CSV`,
      value: many / few,
      target: { atMost: 1.2 },
    },
  ];
}
