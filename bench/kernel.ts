import { isFallen } from '../src/core/definitions.ts';
import { createMinds, setConditionWord, think } from '../src/hfsm/index.ts';
import { shippedSceneText } from '../src/scene/shipped.ts';
import { createWorld, inspectAgent, isOver, readFrame, resetWorld, step } from '../src/sim/index.ts';
import { loadAndBake } from './building.ts';
import { guardMachine, SITUATIONS } from './guard-machine.ts';
import { agree, type Figure, formatNumber, race, speedUp } from './harness.ts';
import { YukaGuard } from './peers/yuka-machine.ts';

const AGENTS = 10_000;
const TICKS = 200;
const BANK_RUNS = 4;
/** A condition that no rule tests: most changes in a real game leave the state as it is. */
const BYSTANDER = 1 << 10;

interface ChangeRates {
  /** The share of agent-ticks in which any condition changes. */
  conditions: number;
  /** The share in which the state does. */
  states: number;
}

async function measureBank(): Promise<ChangeRates> {
  const { scene, level } = await loadAndBake(await shippedSceneText('bank'));
  const world = createWorld(scene, level, {});
  const counts = { ticks: 0, conditions: 0, states: 0 };
  for (let seed = 1; seed <= BANK_RUNS; seed++) {
    resetWorld(world, seed);
    const last = new Map<string, { conditions: string; state: string }>();
    while (!isOver(world)) {
      step(world);
      for (const { id, present, state } of readFrame(world).agents) {
        if (!present || isFallen(state[0])) continue;
        const now = { conditions: inspectAgent(world, id).conditions.join(), state: state.join() };
        const before = last.get(id) ?? now;
        last.set(id, now);
        counts.ticks++;
        if (now.state !== before.state) counts.states++;
        if (now.state !== before.state || now.conditions !== before.conditions) counts.conditions++;
      }
    }
  }
  return { conditions: counts.conditions / counts.ticks, states: counts.states / counts.ticks };
}

/** For each tick, pairs of an agent and its new conditions. */
function scriptChanges(rates: ChangeRates): Int32Array[] {
  const situations = new Int32Array(AGENTS);
  const bystanders = new Int32Array(AGENTS);
  return Array.from({ length: TICKS }, () => {
    const changes: number[] = [];
    for (let id = 0; id < AGENTS; id++) {
      const draw = Math.random();
      if (draw >= rates.conditions) continue;
      if (draw >= rates.states) bystanders[id] ^= BYSTANDER;
      else situations[id] = (situations[id] + 1 + Math.random() * (SITUATIONS.length - 1)) % SITUATIONS.length;
      changes.push(id, SITUATIONS[situations[id]] | bystanders[id]);
    }
    return Int32Array.from(changes);
  });
}

export async function run(): Promise<Figure[]> {
  const rates = await measureBank();
  const script = scriptChanges(rates);
  const minds = createMinds({ capacity: AGENTS, words: guardMachine.words, schedules: 0 });
  const ourTraces = new Int32Array(AGENTS);
  const yukaTraces = new Int32Array(AGENTS);
  const guards = Array.from({ length: AGENTS }, (_, id) => new YukaGuard(yukaTraces, id));

  function tickOurs(changes: Int32Array): void {
    for (let at = 0; at < changes.length; at += 2) setConditionWord(minds, changes[at], 0, changes[at + 1]);
    for (let id = 0; id < AGENTS; id++) think(guardMachine, minds, ourTraces, id);
  }

  function tickYuka(changes: Int32Array): void {
    for (let at = 0; at < changes.length; at += 2) guards[changes[at]].conditions = changes[at + 1];
    for (let id = 0; id < AGENTS; id++) guards[id].update();
  }

  const play = (tick: (changes: Int32Array) => void) => (): number => {
    script.forEach(tick);
    return AGENTS * TICKS;
  };
  const times = await race({ ours: play(tickOurs), yuka: play(tickYuka) });
  agree(
    ourTraces.every((hash, id) => hash === yukaTraces[id]),
    'the enter and exit traces differ',
  );
  const figure = speedUp('The kernel alone, an agent-tick', times.ours, "Yuka's StateMachine", times.yuka, 5);
  const [conditions, states] = [rates.conditions, rates.states].map((rate) => formatNumber(rate * 100));
  figure.detail += `; as in bank, conditions change in ${conditions}% of agent-ticks and the state in ${states}%`;
  return [figure];
}
