import { type Goal, HOOK_NAMES, type Use } from '../components/contracts.ts';
import type { FullUse, Game, GameGoal } from '../components/game.ts';
import { ACTIVITIES } from '../core/definitions.ts';
import { shaped } from '../ecs/shaped.ts';
import { compile } from '../hfsm/index.ts';
import { liftCondition } from '../squad/conditions.ts';
import { definePlan } from '../squad/plan.ts';
import { defineTactics, type TacticsMachine } from '../squad/tactics-machine.ts';
import type { ConditionLayout } from './condition-layout.ts';
import { shippedName } from './make-way.ts';
import { vocabularyOf } from './read-extensions.ts';
import { conditionsNamedBy, splitLifted } from './read-tactics.ts';
import type { Vocabulary } from './vocabulary.ts';

const USE = ACTIVITIES.indexOf('use');

function fillIn(use: Use): FullUse {
  return {
    isUsable: use.isUsable ?? (() => true),
    time: use.time,
    progress: use.progress ?? (() => 0),
    during: use.during ?? (() => {}),
    finish: use.finish,
    standAt: use.standAt ?? null,
    isNear: use.isNear ?? null,
    reach: use.reach ?? ((world) => world.tuning.work.reach),
    isVital: use.isVital ?? (() => false),
    crouch: use.crouch ?? false,
    oneAtATime: use.oneAtATime ?? false,
    activity: use.activity ? ACTIVITIES.indexOf(use.activity) : USE,
    escort: use.escort ?? null,
    doing: use.doing ?? (() => null),
  };
}

function buildGoal(name: string, goal: Goal): GameGoal {
  const definition = definePlan(goal);
  return {
    name,
    about: goal.about,
    reaches: goal.reaches ?? [],
    intrudes: goal.intrudes ?? false,
    sneaks: goal.sneaks ?? false,
    keepsPosts: goal.keepsPosts ?? false,
    hunts: goal.hunts ?? false,
    flees: goal.flees ?? false,
    bystands: goal.bystands ?? false,
    plan: compile(definition),
    states: definition.states,
    endings: goal.endings,
    hasWon: goal.hasWon,
  };
}

const partCodesOf = ({ parts }: Vocabulary): Map<string, number> =>
  new Map([...parts.keys()].map((name, i) => [name, i + 1]));

/** The agents' conditions that tactics ask about, each as it is written there. */
export function liftedConditions({ tactics }: Vocabulary): Map<string, [whom: string, condition: string]> {
  const names = [...tactics.values()].flatMap(conditionsNamedBy);
  return new Map(
    names.flatMap((name) => (splitLifted(name) ? [[name, splitLifted(name) as [string, string]] as const] : [])),
  );
}

export function buildTactics(words: Vocabulary, layout: ConditionLayout): TacticsMachine {
  const shared = new Map(words.squadConditions);
  for (const [name, [whom, condition]] of liftedConditions(words)) {
    shared.set(name, liftCondition(whom, condition, layout.indices.get(condition) as number));
  }
  return defineTactics(words.tactics, shared, partCodesOf(words));
}

export function buildGame(words: Vocabulary, layout: ConditionLayout, tactics: TacticsMachine): Game {
  const goals = [...words.goals].map(([name, goal]) => buildGoal(name, goal));
  const kinds = [...words.things].map(([name, { noun, use }]) => ({ name, noun, use: use ? fillIn(use) : null }));
  const parts = [...words.parts].map(([name, { takesNoJobs = false }]) => ({ name, takesNoJobs }));
  const hooks = HOOK_NAMES.map((name) => [name, words.hooks.flatMap((each): unknown => each[name] ?? [])] as const);
  const indexOf = (name: string): number => layout.indices.get(name) as number;
  const events = layout.events.map((name) => [name, indexOf(name)] as const);
  const shippedEvents = [...vocabularyOf().conditions]
    .filter(([, { event }]) => event)
    .map(([name]) => [name, indexOf(shippedName(words.aside, 'conditions', name))] as const);
  return {
    hooks: shaped(hooks) as unknown as Game['hooks'],
    kinds: [{ name: '', noun: '', use: null }, ...kinds],
    agentUses: [...words.agentUses.values()].map(fillIn),
    goals,
    endings: [null, ...new Set(['timeout', 'draw', ...goals.flatMap((goal) => goal.endings)])],
    triggers: words.triggers,
    signals: new Map([...events, ...shippedEvents]),
    raisable: new Map(events),
    onNews: layout.planFor('news'),
    parts: [{ name: '', takesNoJobs: false }, ...parts],
    partCodes: partCodesOf(words),
    tactics: [...words.tactics].map(([name, { doing = `Using ${name}` }]) => ({ name, doing })),
    squadMachine: compile(tactics.definition),
    timed: [...words.components].flatMap(([name, { timed }]) => (timed ? name : [])),
    numbers: words.numbers,
    notes: words.blackboard,
    eventTexts: new Map([...words.events].map(([name, { text }]) => [name, text])),
  };
}
