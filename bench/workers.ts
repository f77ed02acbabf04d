import { batchBank, digest, HEISTLAB, runNode } from './command.ts';
import { agree, type Figure, formatNumber, QUICK, race } from './harness.ts';

async function twoAgainstOne(runs: number): Promise<Figure> {
  const answers = new Set<string>();
  const batch = (workers: number) => (): number => {
    answers.add(digest(batchBank(runs, workers)));
    return runs;
  };
  const times = await race({ one: batch(1), two: batch(2) }, { rounds: 1, warmUps: 0 });
  agree(answers.size === 1, 'the batches differ');
  return {
    work: `A batch of ${runs} on two workers against one, whole process`,
    detail: `${formatNumber(1e9 / times.two)} against ${formatNumber(1e9 / times.one)} runs of bank a second`,
    value: times.one / times.two,
  };
}

/** The short batch shows what starting costs: each worker compiles the game for itself. */
export async function run(): Promise<Figure[]> {
  // Fills the bake cache.
  runNode(HEISTLAB, 'run', 'bank');
  const [short, long] = QUICK ? [10, 40] : [200, 3000];
  return [
    { ...(await twoAgainstOne(short)), target: { atLeast: 1.6 } },
    { ...(await twoAgainstOne(long)), target: { atLeast: 1.8 } },
  ];
}
