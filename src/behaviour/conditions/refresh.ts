import type { ConditionPlan, ConditionStep } from '../../components/game.ts';
import type { World } from '../../components/world.ts';
import { hasCondition, setConditionWord } from '../../hfsm/index.ts';

/** Far more than any scene has: 30 conditions to a word. */
export const MOST_CONDITION_WORDS = 64;

const words = new Int32Array(MOST_CONDITION_WORDS);

/** The index of the condition that holds, or -1, for a step that is more than one plain test. */
function answerOf(world: World, agent: number, step: ConditionStep): number {
  if (step.of !== null) {
    const answer = step.of(world, agent);
    return answer >= 0 && answer < step.indices.length ? step.indices[answer] : -1;
  }
  const test = step.staysWhile !== null && hasCondition(world.minds, agent, step.index) ? step.staysWhile : step.test;
  return test?.(world, agent) ? step.index : -1;
}

/** Runs a plan's tests, and writes the words that they fill. */
export function testConditions(world: World, agent: number, plan: ConditionPlan): void {
  const { membership, capacity } = world.registry;
  const end = plan.firstWord + plan.words;
  for (let word = plan.firstWord; word < end; word++) words[word] = 0;
  let step = world.components.standing.has[agent] ? plan.standing : plan.fallen;
  while (step !== null) {
    let index = -1;
    if (step.needs < 0 || membership[step.needs * capacity + agent] !== 0) {
      if (step.plain === null) index = answerOf(world, agent, step);
      else if (step.plain(world, agent)) index = step.index;
    }
    if (index < 0) step = step.otherwise;
    else {
      words[index >> 5] |= 1 << index;
      step = step.next;
    }
  }
  for (let word = plan.firstWord; word < end; word++) setConditionWord(world.minds, agent, word, words[word]);
}

/** Writes every condition that is refreshed on news. */
export function refreshConditions(world: World, agent: number): void {
  world.components.attention.hasNews[agent] = 0;
  testConditions(world, agent, world.game.onNews);
}
