import { type AgentDefinition, type BrainTree, EVERY_BRAIN } from '../behaviour/brains.ts';
import { testConditions } from '../behaviour/conditions/refresh.ts';
import type { GameTask } from '../behaviour/tasks/task.ts';
import type { ConditionPlan } from '../components/game.ts';
import type { World } from '../components/world.ts';
import { mapValues, toRecord } from '../core/records.ts';
import type { Rule } from '../hfsm/index.ts';
import type { ConditionLayout } from './condition-layout.ts';
import { renameInRule, shippedName } from './make-way.ts';
import { withoutMissing } from './reading.ts';
import type { Vocabulary } from './vocabulary.ts';

/** The schedules that rules can run, at once or after a failure. */
export function schedulesUsedBy({ states, schedules = {}, onFail = {} }: AgentDefinition): Set<string> {
  const run = Object.values(states).flatMap(({ rules = [] }) => rules.flatMap((rule) => rule.run ?? []));
  const used = new Set([...run, ...Object.values(onFail)]);
  for (const name of used) for (const next of Object.values(schedules[name].onFail ?? {})) used.add(next);
  return used;
}

export function conditionsUsedBy(definition: AgentDefinition): string[] {
  const rules = Object.values(definition.states).flatMap((state) => state.rules ?? []);
  const interrupts = [...schedulesUsedBy(definition)].flatMap((name) => definition.schedules?.[name].interrupts ?? []);
  return [
    ...rules.flatMap(({ when = [], unless = [] }) => [...when, ...unless]),
    ...interrupts.map((text) => text.replace(/^!/, '')),
  ];
}

/** The schedule that clears each thing at which a walk stops. */
const CLEARING = { doorShut: 'openDoor', obstructed: 'breakThrough' };

/** A tree with the conditions, schedules and actions that it draws on. */
export function defineAgent(tree: BrainTree, words: Vocabulary, layout: ConditionLayout): AgentDefinition {
  const clearing = mapValues(CLEARING, (schedule) => shippedName(words.aside, 'schedules', schedule));
  return {
    ...EVERY_BRAIN,
    ...tree,
    conditions: layout.words,
    events: layout.events,
    schedules: toRecord(words.schedules),
    onFail: toRecord(Object.entries(clearing).filter(([, schedule]) => words.schedules.has(schedule))),
    actions: toRecord(
      [...words.actions].map(([name, { run }]) => [name, (world: World, agent: number) => void run(world, agent)]),
    ),
  };
}

/** One of the engine's own trees, less the rules that need a feature which is left out. */
export function fitted({ states, rules, gatherConditions }: BrainTree, words: Vocabulary): BrainTree {
  const names = { condition: [...words.conditions.keys()], schedule: [...words.schedules.keys()] };
  const fit = (own: readonly Rule[] = []): Rule[] =>
    withoutMissing(
      own.map((rule) => renameInRule(words.aside, rule)),
      names,
    );
  return {
    states: mapValues(states, (state) => ({ ...state, rules: fit(state.rules) })),
    rules: fit(rules),
    gatherConditions,
  };
}

/** Has the machine run the tests that are due in every tick. */
export function testingEveryTick(definition: AgentDefinition, plan: ConditionPlan): AgentDefinition {
  if (plan.standing === null) return definition;
  // The next schedule is picked in the same think, and must see what the task did.
  const testingAfter = (original: GameTask): GameTask => ({
    ...original,
    stop(world, agent) {
      original.stop?.(world, agent);
      testConditions(world, agent, plan);
    },
  });
  const schedules = Object.entries(definition.schedules ?? {});
  return {
    ...definition,
    schedules: toRecord(
      schedules.map(([name, schedule]) => [name, { ...schedule, tasks: schedule.tasks.map(testingAfter) }]),
    ),
    gatherConditions(world, agent) {
      definition.gatherConditions?.(world, agent);
      testConditions(world, agent, plan);
    },
  };
}
