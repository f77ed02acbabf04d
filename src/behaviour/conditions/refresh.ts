import type { ConditionPlan } from '../../components/game.ts';
import type { World } from '../../components/world.ts';
import { hasCondition, setConditionWord } from '../../hfsm/index.ts';

/** Far more than any scene has: 30 conditions to a word. */
export const MOST_CONDITION_WORDS = 64;

const words = new Int32Array(MOST_CONDITION_WORDS);

/** Runs a plan's tests, and writes the words that they fill. */
export function testConditions(world: World, agent: number, plan: ConditionPlan): void {
  const { minds } = world;
  const { membership, capacity } = world.registry;
  const steps = world.components.standing.has[agent] ? plan.standing : plan.fallen;
  const end = plan.firstWord + plan.words;
  for (let word = plan.firstWord; word < end; word++) words[word] = 0;
  for (let at = 0; at < steps.length; ) {
    const step = steps[at];
    let index = -1;
    if (step.needs < 0 || membership[step.needs * capacity + agent] !== 0) {
      if (step.of !== null) {
        const answer = step.of(world, agent);
        if (answer >= 0 && answer < step.indices.length) index = step.indices[answer];
      } else {
        const test = step.staysWhile !== null && hasCondition(minds, agent, step.index) ? step.staysWhile : step.test;
        if (test?.(world, agent)) index = step.index;
      }
    }
    if (index < 0) at = step.otherwise;
    else {
      words[index >> 5] |= 1 << index;
      at++;
    }
  }
  for (let word = plan.firstWord; word < end; word++) setConditionWord(minds, agent, word, words[word]);
}

/** Writes every condition that is refreshed on news. */
export function refreshConditions(world: World, agent: number): void {
  world.components.attention.hasNews[agent] = 0;
  testConditions(world, agent, world.game.onNews);
}
