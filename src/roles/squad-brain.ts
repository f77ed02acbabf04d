import { BRAIN_DEFINITIONS } from '../behaviour/brains.ts';
import { CONDITION_WORDS } from '../behaviour/conditions.ts';
import { STATES } from '../behaviour/states.ts';
import type { GameTask } from '../behaviour/tasks/task.ts';
import type { World } from '../components/world.ts';
import { type MachineDefinition, type Rule, type State, setCondition } from '../hfsm/index.ts';
import { isStanding } from '../mechanics/squads.ts';
import type { Role } from './role.ts';
import { toRecord, type Vocabulary } from './vocabulary.ts';

const SHIPPED_STATES = Object.keys(STATES);

function rulesIn(role: Role, name: string, state: State): Rule[] {
  return [...(Object.hasOwn(role.rules, name) ? role.rules[name] : []), ...(state.rules ?? [])];
}

/** The shipped states, those in `more`, and all that they lead to for this role, with those around and inside them. */
function statesUsedBy(role: Role, { states }: Vocabulary, more: string[] = []): Set<string> {
  const used = new Set([...SHIPPED_STATES, ...Object.keys(role.rules), ...more]);
  for (const name of used) {
    const state = states.get(name) as State;
    for (const next of [state.parent, state.initial, ...rulesIn(role, name, state).map((rule) => rule.go)]) {
      if (next !== undefined && states.has(next)) used.add(next);
    }
    if (SHIPPED_STATES.includes(name)) continue;
    for (const [child, { parent }] of states) if (parent === name) used.add(child);
  }
  return used;
}

/** The added states that no role leads to. Every role gets them: one may be a first child, and `check` must see the rest. */
export function findUnclaimedStates(words: Vocabulary): string[] {
  if (words.states.size === SHIPPED_STATES.length) return [];
  const claimed = new Set([...words.roles.values()].flatMap((role) => [...statesUsedBy(role, words)]));
  return [...words.states.keys()].filter((name) => !claimed.has(name));
}

function statesOf(role: Role, words: Vocabulary, unclaimed: string[]): Record<string, State> {
  const used = statesUsedBy(role, words, unclaimed);
  const states = [...words.states].filter(([name]) => used.has(name));
  // The first child is named outright, since an object would put a name such as "2" before the others.
  const firstChild = new Map(states.toReversed().map(([name, { parent }]) => [parent, name]));
  return toRecord(
    states.map(([name, state]) => [
      name,
      { ...state, initial: state.initial ?? firstChild.get(name), rules: rulesIn(role, name, state) },
    ]),
  );
}

/** The schedules that rules can run, at once or after a failure. */
export function schedulesUsedBy({ states, schedules = {}, onFail = {} }: MachineDefinition<World>): Set<string> {
  const run = Object.values(states).flatMap(({ rules = [] }) => rules.flatMap((rule) => rule.run ?? []));
  const used = new Set([...run, ...Object.values(onFail)]);
  for (const name of used) for (const next of Object.values(schedules[name].onFail ?? {})) used.add(next);
  return used;
}

/** Adds the plugins' conditions. Only those that the machine names are ever worked out. */
function withConditions(definition: MachineDefinition<World>, words: Vocabulary): MachineDefinition<World> {
  const names = [...words.conditions.keys()];
  const conditions = [...CONDITION_WORDS];
  for (let first = 0; first < names.length; first += 32) conditions.push(names.slice(first, first + 32));
  const rules = Object.values(definition.states).flatMap((state) => state.rules ?? []);
  const interrupts = [...schedulesUsedBy(definition)].flatMap((name) => words.schedules.get(name)?.interrupts ?? []);
  const named = new Set([
    ...rules.flatMap(({ when = [], unless = [] }) => [...when, ...unless]),
    ...interrupts.map((text) => text.replace(/^!/, '')),
  ]);
  const tests = [...words.conditions].flatMap(([name, test], place) =>
    named.has(name) ? { test, index: CONDITION_WORDS.length * 32 + place } : [],
  );
  if (tests.length === 0) return { ...definition, conditions };

  const gather = (world: World, agent: number): void => {
    const standing = isStanding(world, agent);
    for (const { test, index } of tests) setCondition(world.minds, agent, index, standing && test(world, agent));
  };
  // The next schedule is picked in the same think, and must see what the task did.
  const gatheringAfter = (task: GameTask): GameTask => ({
    ...task,
    stop(world, agent) {
      task.stop?.(world, agent);
      gather(world, agent);
    },
  });
  return {
    ...definition,
    conditions,
    schedules: toRecord(
      [...words.schedules].map(([name, schedule]) => [
        name,
        { ...schedule, tasks: schedule.tasks.map(gatheringAfter) },
      ]),
    ),
    gatherConditions(world, agent) {
      definition.gatherConditions?.(world, agent);
      gather(world, agent);
    },
  };
}

/** The shared tree with a role's rules, and everything added that they lead to. */
export function defineSquadBrain(role: Role, words: Vocabulary, unclaimed: string[]): MachineDefinition<World> {
  const definition = {
    ...BRAIN_DEFINITIONS.squad,
    states: statesOf(role, words, unclaimed),
    schedules: toRecord(words.schedules),
    actions: toRecord(words.actions),
  };
  return words.conditions.size > 0 ? withConditions(definition, words) : definition;
}
