import { createWorld, resetWorld, runToEnd } from '../src/sim/index.ts';
import { loadBuilding } from './building.ts';
import { agree, type Figure, formatNumber, QUICK, race } from './harness.ts';
import { YukaFight } from './peers/yuka-fight.ts';
import { createBoxWalls, createBvhWalls } from './peers/yuka-level.ts';

interface Side {
  /** Plays some fights, each on a new seed, and returns their ticks of standing agents. */
  round(): number;
  describe(nanoseconds: number): string;
}

function createSide(runsARound: number, play: (seed: number) => { agentTicks: number; winner: string | null }): Side {
  let runs = 0;
  let decided = 0;
  return {
    round() {
      let total = 0;
      for (let count = 0; count < runsARound; count++) {
        const { agentTicks, winner } = play(++runs);
        total += agentTicks;
        if (winner !== null) decided++;
      }
      return total;
    },
    describe(nanoseconds) {
      // The games differ, so they cannot give the same answer; but each must be a real fight, fought to its end.
      const outcome = `${decided} of ${runs} fights decided`;
      agree(decided >= runs * 0.75, `only ${outcome}`);
      return `${formatNumber(1e9 / nanoseconds)} agent-ticks a second (${outcome})`;
    },
  };
}

export async function run(): Promise<Figure[]> {
  const { scene, level } = await loadBuilding();
  const { boxes } = scene.level;
  const world = createWorld(scene, level, {});
  const yuka = (runsARound: number, fight: YukaFight): Side => createSide(runsARound, (seed) => fight.play(seed));
  const sides = {
    ours: createSide(QUICK ? 8 : 25, (seed) => {
      resetWorld(world, seed);
      return runToEnd(world);
    }),
    bvh: yuka(1, new YukaFight(scene, level, createBvhWalls(boxes))),
    boxes: yuka(3, new YukaFight(scene, level, createBoxWalls(boxes))),
  };
  const times = await race({ ours: sides.ours.round, bvh: sides.bvh.round, boxes: sides.boxes.round });
  const against = (peer: 'bvh' | 'boxes', vision: string): Figure => ({
    work: `The full game, 8 against 8 among ${boxes.length} boxes, against Yuka with ${vision}`,
    detail: `Heistlab ${sides.ours.describe(times.ours)}, Yuka ${sides[peer].describe(times[peer])}`,
    value: times[peer] / times.ours,
    target: { atLeast: 4 },
  });
  return [against('boxes', 'a sorted list of boxes'), { ...against('bvh', 'a BVH'), target: undefined }];
}
