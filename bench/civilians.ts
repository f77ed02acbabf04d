import { shippedSceneText } from '../src/scene/shipped.ts';
import { createWorld, resetWorld, runToEnd } from '../src/sim/index.ts';
import { loadAndBake } from './building.ts';
import { type Contender, type Figure, formatNumber, race } from './harness.ts';

/** Each round plays whole runs on new seeds, and counts their ticks of standing agents. */
async function playing(name: string, runsARound: number): Promise<Contender> {
  const { scene, level } = await loadAndBake(await shippedSceneText(name));
  const world = createWorld(scene, level);
  let seed = 0;
  return () => {
    let agentTicks = 0;
    for (let run = 0; run < runsARound; run++) {
      resetWorld(world, ++seed);
      agentTicks += runToEnd(world).agentTicks;
    }
    return agentTicks;
  };
}

export async function run(): Promise<Figure[]> {
  const { casino, bank } = await race({ casino: await playing('casino', 5), bank: await playing('bank', 12) });
  return [
    {
      work: 'The casino, with 30 civilians, against the bank',
      detail: `${formatNumber(1e9 / casino)} against ${formatNumber(1e9 / bank)} agent-ticks a second`,
      value: bank / casino,
      target: { atLeast: 0.5 },
    },
  ];
}
