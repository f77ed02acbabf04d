import { dropEvents } from './conditions.ts';
import type { Machine } from './machine.ts';
import {
  ACTIVITY,
  BUSY,
  CHECKED,
  CLOCK,
  MAX_STEPS,
  type Minds,
  ORIGIN,
  PREVIOUS,
  resetMind,
  STATE,
  STEP,
  TRANSITIONS,
  UNSETTLED,
  WAKE,
} from './minds.ts';
import { maintainSchedule } from './schedules.ts';
import { leave, prescheduleThink } from './states.ts';

/** Steps one agent. It allocates nothing, and matches no rule while the conditions are unchanged. */
export function think<Context>(machine: Machine<Context>, minds: Minds, context: Context, id: number): void {
  const { records } = minds;
  const at = id * minds.stride;
  const clock = ++records[at + CLOCK];
  machine.gatherConditions?.(context, id);
  // Negated so that an id out of range, which reads undefined, reaches the check made at the start.
  const rulesDue = !(clock < records[at + WAKE]);
  if (rulesDue || records[at + BUSY]) act(machine, minds, context, id, rulesDue);
  if (machine.idealActivity) records[at + ACTIVITY] = machine.idealActivity(context, id);
}

/** Kept apart so that `think` is small enough to be inlined in its caller's loop. */
function act<Context>(machine: Machine<Context>, minds: Minds, context: Context, id: number, rulesDue: boolean): void {
  const { records } = minds;
  const at = id * minds.stride;
  if (rulesDue) prescheduleThink(machine, minds, context, id);
  const { runActions, runRules } = machine.states[records[at + STATE]];
  for (let place = 0; place < runActions.length; place++) runActions[place](context, id);
  if (records[at + STEP] || (rulesDue && runRules.length)) maintainSchedule(machine, minds, context, id, rulesDue);
  if (records[at + CHECKED]) tidy(machine, records, at);
}

function tidy<Context>(machine: Machine<Context>, records: Int32Array, at: number): void {
  for (let word = 0; word < machine.words; word++) dropEvents(records, at, word, ~0);
  if (records[at + ORIGIN] !== records[at + STATE]) {
    records[at + PREVIOUS] = records[at + ORIGIN];
    records[at + ORIGIN] = records[at + STATE];
  }
  if (records[at + TRANSITIONS] > MAX_STEPS) {
    records[at + UNSETTLED] = 1;
    records[at + WAKE] = 0;
  }
  records[at + TRANSITIONS] = 0;
  records[at + CHECKED] = 0;
  records[at + BUSY] = records[at + STEP] | machine.states[records[at + STATE]].runActions.length;
}

/** Stops the task, exits every state leaf upward, and resets the mind. Not for use inside that agent's own think. */
export function haltMind<Context>(machine: Machine<Context>, minds: Minds, context: Context, id: number): void {
  leave(machine, minds, context, id, 0);
  resetMind(minds, id);
}
