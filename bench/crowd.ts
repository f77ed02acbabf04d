import { createWorld, isOver, readResult, resetWorld, step } from '../src/sim/index.ts';
import { loadAndBake } from './building.ts';
import { agree, type Contender, type Figure, formatNumber, formatTime, QUICK, race } from './harness.ts';

/** Metres. */
const YARD = 18;
/** Spaced like this, each fight has the floor of a 60 by 40 m building to itself. */
const BUILDING = 49;
const TICKS = 200;
const ROLES = ['rifleman', 'scout', 'sniper', 'medic', 'guardian'];
/** x, z, width, depth, height: walls with ways round them into the next yards, and crates. */
const OBSTACLES = [
  [0, 0, 0.3, 14, 3],
  [4, 0, 14, 0.3, 3],
  [8.8, 7, 0.4, 4, 3],
  [6, 4, 1, 1.5, 1.1],
  [6, 12.5, 1, 1.5, 1.1],
  [11, 4, 1, 1.5, 1.1],
  [11, 12.5, 1, 1.5, 1.1],
];

/** A square of joined yards, with ten against ten in each: the density and the fighting are the same at any size. */
function yards(across: number, pitch: number): object {
  const corners = Array.from({ length: across * across }, (_, yard) => [
    (yard % across) * pitch,
    Math.floor(yard / across) * pitch,
  ]);
  const boxes = corners.flatMap(([left, top]) =>
    OBSTACLES.map(([x, z, width, depth, height]) => ({
      min: [left + x, 0, top + z],
      max: [left + x + width, height, top + z + depth],
    })),
  );
  const team = (x: number, facing: number): object => ({
    goal: 'eliminate',
    agents: corners.flatMap(([left, top]) =>
      ROLES.map((role, place) => ({ role, count: 2, at: [left + x, 0, top + 3 + place * 3], facing: [facing, 0] })),
    ),
  });
  return {
    level: { boxes: [{ min: [0, -0.2, 0], max: [across * pitch, 0, across * pitch] }, ...boxes] },
    teams: { red: team(3, 1), blue: team(15, -1) },
  };
}

async function prepare(
  across: number,
  pitch: number,
  runs: number,
): Promise<{ play: Contender; shotRate: () => number }> {
  const { scene, level } = await loadAndBake(yards(across, pitch));
  const world = createWorld(scene, level, {});
  let seed = 0;
  let shots = 0;
  let total = 0;
  function play(): number {
    const before = total;
    for (let count = 0; count < runs; count++) {
      resetWorld(world, ++seed);
      for (let tick = 0; tick < TICKS && !isOver(world); tick++) step(world);
      const result = readResult(world);
      total += result.agentTicks;
      for (const agent of result.agents) shots += agent.shots;
    }
    return total - before;
  }
  return { play, shotRate: () => shots / total };
}

async function compareAt(pitch: number): Promise<Figure> {
  const few = await prepare(1, pitch, 100);
  const many = await prepare(10, pitch, 1);
  const times = await race({ few: few.play, many: many.play }, { rounds: QUICK ? 1 : 5, warmUps: 1 });
  const intensity = many.shotRate() / few.shotRate();
  const fighting = `the large world fired ${formatNumber(intensity)} times as many shots an agent-tick`;
  agree(intensity > 0.5 && intensity < 2, fighting);
  return {
    work: `An agent-tick among 2,000 agents against among 20, with ${formatNumber((pitch * pitch) / 20)} square metres each`,
    detail: `${formatTime(times.many)} against ${formatTime(times.few)} over the first ${TICKS} ticks; ${fighting}`,
    value: times.many / times.few,
    target: { atMost: 2 },
  };
}

export async function run(): Promise<Figure[]> {
  return [await compareAt(BUILDING), await compareAt(YARD)];
}
