import { durationOf } from '../behaviour/brains.ts';
import { recordCause } from '../behaviour/journal.ts';
import type { SquadCondition } from '../components/contracts.ts';
import { SQUAD_REVIEW_EVERY } from '../components/phases.ts';
import type { World } from '../components/world.ts';
import { TICK_SECONDS } from '../core/units.ts';
import type { MachineDefinition } from '../hfsm/index.ts';
import { type Minds, setConditionWord } from '../hfsm/index.ts';
import { emit } from '../mechanics/report.ts';

/** What a squad's two machines share. Each reports its changes of state as an event of this type. */
export function squadMachineBasics(
  type: 'plan' | 'tactic',
): Pick<MachineDefinition<World>, 'thinkTime' | 'durationOf' | 'onState'> {
  return {
    thinkTime: SQUAD_REVIEW_EVERY * TICK_SECONDS,
    durationOf,
    onState(world, squad, from, to, cause) {
      if (!world.listening) return;
      const team = world.scene.teams[world.components.squad.team[squad]].name;
      emit(world, { type, team, squad: squad - world.lastAgent, from, to, ...recordCause(cause, null) });
    },
  };
}

/** For each word of a machine's conditions, the tests that fill it. */
type SquadTests = { test: SquadCondition['test']; bit: number }[][];

/** A condition that is not wanted stays clear. */
export function planSquadTests(
  conditions: ReadonlyMap<string, SquadCondition>,
  isWanted: (name: string) => boolean = () => true,
): SquadTests {
  const words: SquadTests = [];
  for (const [index, [name, { test }]] of [...conditions].entries()) {
    words[index >> 5] ??= [];
    if (isWanted(name)) words[index >> 5].push({ test, bit: index & 31 });
  }
  return words;
}

export function runSquadTests(world: World, minds: Minds, squad: number, words: SquadTests): void {
  for (let word = 0; word < words.length; word++) {
    const tests = words[word];
    let bits = 0;
    for (let i = 0; i < tests.length; i++) if (tests[i].test(world, squad)) bits |= 1 << tests[i].bit;
    setConditionWord(minds, squad, word, bits);
  }
}
