import { type Brain, Outlook } from '../api/brain.ts';
import { holds } from '../api/kit/agents.ts';
import { assessAsOwnBrain } from '../behaviour/assess.ts';
import { type AgentDefinition, type BrainTree, DIE } from '../behaviour/brains.ts';
import { KNOCK_OUT, WAKE_UP, WORK_AND_FALL } from '../behaviour/rules.ts';
import { carryOut } from '../behaviour/tasks/carry-out.ts';
import { task } from '../behaviour/tasks/task.ts';
import { isSignalled } from '../components/signals.ts';
import type { World } from '../components/world.ts';
import { InputError, messageOf } from '../core/errors.ts';
import { toRecord } from '../core/records.ts';
import { toTicks } from '../core/units.ts';
import { scheduleName, setConditionWord } from '../hfsm/index.ts';
import { emit, idOf } from '../mechanics/report.ts';
import { isStanding } from '../mechanics/squads.ts';
import { defineAgent, schedulesUsedBy, testingEveryTick } from './agent-machines.ts';
import type { ConditionLayout } from './condition-layout.ts';
import { withoutMissing } from './reading.ts';
import type { Vocabulary } from './vocabulary.ts';
import { writeDecision } from './write-decision.ts';

export const DEFAULT_OPTION = 'think';
/** Each is a bit of one word of conditions. */
export const MOST_OPTIONS = 30;
const DEFAULT_EVERY = 0.2;
/** It does not wait for its next think after one of these. */
const STARTLING = ['tookDamage', 'newEnemy', 'lostEnemy'];

const BUSY = ['atLock', 'scripted'];

/** The high states follow from what the agent knows, so results and the sandbox read as they do for any brain. */
function treeOf(options: readonly string[]): BrainTree {
  const choices = options.map((name) => ({ when: [`chose ${name}`], run: name, urgent: true }));
  return {
    states: {
      deciding: { hidden: true, rules: choices },
      IDLE: { parent: 'deciding', rules: [{ when: ['inContact'], go: 'COMBAT' }, ...WAKE_UP] },
      ALERT: {
        parent: 'deciding',
        rules: [
          { when: ['inContact'], go: 'COMBAT' },
          { unless: ['alerted', 'suspicious', 'hasJob'], go: 'IDLE' },
        ],
      },
      COMBAT: { parent: 'deciding', rules: [{ unless: ['inContact'], go: 'ALERT' }] },
      ...WORK_AND_FALL,
      INTERACTING: { exit: 'dropLock', rules: [{ unless: ['atLock'], go: 'ALERT' }, { run: 'pickLock' }] },
    },
    rules: [
      DIE,
      KNOCK_OUT,
      { when: ['atLock'], go: 'INTERACTING' },
      { when: ['scripted'], unless: ['atLock'], go: 'SCRIPT' },
    ],
    gatherConditions: assessAsOwnBrain,
  };
}

/** A machine whose schedules are the brain's options. Each does whatever the brain last decided. */
export function defineOwnBrain(
  name: string,
  brain: Brain,
  words: Vocabulary,
  layout: ConditionLayout,
): AgentDefinition {
  const { schedules = {}, ...base } = defineAgent(treeOf([]), words, layout);
  const own = brain.options ?? [DEFAULT_OPTION];
  // One whose feature is left out is dropped, and is an unknown option if it is ever chosen.
  const options = [
    ...own,
    ...(brain.borrows ?? []).filter((schedule) => words.schedules.has(schedule) && !own.includes(schedule)),
  ];
  if (options.length > MOST_OPTIONS)
    throw new InputError(`brain ${name} has over ${MOST_OPTIONS} options, with those that it borrows.`);
  const every = Math.max(1, toTicks(brain.every ?? DEFAULT_EVERY));
  const carryingOut = own.map(
    (option) => [option, { tasks: [task('carryOut', carryOut)], interrupts: [`!chose ${option}`] }] as const,
  );
  const tree = treeOf(options);
  const names = { condition: [...layout.indices.keys()], schedule: Object.keys(schedules) };
  const interacting = { ...tree.states.INTERACTING, rules: withoutMissing(tree.states.INTERACTING.rules ?? [], names) };
  const whole = {
    ...base,
    states: { ...tree.states, INTERACTING: interacting },
    conditions: [...layout.words, options.map((option) => `chose ${option}`)],
    schedules: toRecord([...Object.entries(schedules), ...carryingOut]),
  };
  const used = toRecord([...schedulesUsedBy(whole)].map((key) => [key, whole.schedules[key]] as const));
  const assessed = testingEveryTick({ ...whole, schedules: used }, layout.planFor('tick'));

  /** A borrowed schedule is chosen for one tick only, or it would begin again at its end. */
  function isSeeingThrough(world: World, agent: number): boolean {
    const { decision } = world.components;
    if (decision.option[agent] < own.length) return false;
    setConditionWord(world.minds, agent, layout.words.length, 0);
    decision.nextAt[agent] = 0;
    return scheduleName(world.machines[agent], world.minds, agent) === options[decision.option[agent]];
  }

  function isDue(world: World, agent: number): boolean {
    if (!isStanding(world, agent) || isSeeingThrough(world, agent)) return false;
    const due = world.run.tick[0] >= world.components.decision.nextAt[agent];
    return (
      (due || STARTLING.some((event) => isSignalled(world, agent, event))) &&
      !BUSY.some((busy) => holds(world, agent, busy))
    );
  }

  function decide(world: World, agent: number): void {
    const { decision } = world.components;
    const decided = brain.think(world, agent, new Outlook(world, agent)) ?? {};
    try {
      writeDecision(world, agent, decided, options);
    } catch (cause) {
      throw new Error(`brain ${name}, for ${idOf(world, agent)} at tick ${world.run.tick[0]}: ${messageOf(cause)}`, {
        cause,
      });
    }
    decision.nextAt[agent] = world.run.tick[0] + every;
    setConditionWord(world.minds, agent, layout.words.length, 1 << decision.option[agent]);
    if (!world.listening || decided.because === undefined) return;
    emit(world, {
      type: 'decision',
      agent: idOf(world, agent),
      doing: options[decision.option[agent]],
      because: String(decided.because),
    });
  }

  return {
    ...assessed,
    gatherConditions(world, agent) {
      assessed.gatherConditions?.(world, agent);
      if (isDue(world, agent)) decide(world, agent);
    },
  };
}
