import { HEISTLAB, runNode } from './command.ts';
import { agree, type Figure, formatTime, race } from './harness.ts';

async function measure(condition: string): Promise<Figure> {
  const playBank = (): string => runNode(HEISTLAB, 'run', 'bank').stdout;
  // This also fills the bake cache.
  const first = playBank();
  const times = await race({
    heistlab() {
      agree(playBank() === first, 'the same run printed another result');
      return 1;
    },
    node() {
      runNode('-e', '0');
      return 1;
    },
  });
  return {
    work: `\`heistlab run bank\` against \`node -e 0\`, whole process${condition}`,
    detail: `${formatTime(times.heistlab)} against ${formatTime(times.node)}`,
    value: times.heistlab / times.node,
    target: { atMost: 8 },
  };
}

export async function run(): Promise<Figure[]> {
  const asSet = await measure('');
  if (!process.env.NODE_EXTRA_CA_CERTS) return [asSet];
  // Node reads those certificates at every start, which adds the same time to both sides and flatters the ratio.
  delete process.env.NODE_EXTRA_CA_CERTS;
  return [asSet, await measure(', without NODE_EXTRA_CA_CERTS')];
}
