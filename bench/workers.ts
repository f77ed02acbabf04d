import { batchBank, digest, HEISTLAB, runNode } from './command.ts';
import { agree, type Figure, formatNumber, QUICK, race } from './harness.ts';

const RUNS = QUICK ? 20 : 800;

export async function run(): Promise<Figure[]> {
  const answers = new Set<string>();
  const batch = (workers: number) => (): number => {
    answers.add(digest(batchBank(RUNS, workers)));
    return RUNS;
  };
  // Fills the bake cache.
  runNode(HEISTLAB, 'run', 'bank');
  const times = await race({ one: batch(1), two: batch(2) }, { rounds: QUICK ? 1 : 2, warmUps: 0 });
  agree(answers.size === 1, 'the batches differ');
  return [
    {
      work: `A batch of ${RUNS} on two workers against one, whole process`,
      detail: `${formatNumber(1e9 / times.two)} against ${formatNumber(1e9 / times.one)} runs of bank a second`,
      value: times.one / times.two,
      target: { atLeast: 1.8 },
    },
  ];
}
