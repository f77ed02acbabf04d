import { causeOf } from './cause.ts';
import { consumeEvents, matches } from './conditions.ts';
import type { Cause, TaskStatus } from './definition.ts';
import type { CompiledSchedule, Machine } from './machine.ts';
import {
  CLOCK,
  ENDING,
  MAX_STEPS,
  type Minds,
  NOW,
  RANK,
  restOf,
  STATE,
  STATE_CHANGED,
  STEP,
  TASK_STARTED,
  thinksFromNow,
  WAKE,
} from './minds.ts';
import { prescheduleThink, stopTask } from './states.ts';

/** The least rest after failing in the think that chose it: nothing has changed, so a retry would fail the same way. */
const REST_AFTER_FALSE_START = 5;

/** The place of the first run rule that matches and is not resting, or -1. Asks to be woken when a rest ends. */
function findRunRule<Context>(machine: Machine<Context>, minds: Minds, id: number, onlyOutranking: boolean): number {
  const { records } = minds;
  const at = id * minds.stride;
  const { runRules } = machine.states[records[at + STATE]];
  const count = onlyOutranking ? records[at + RANK] : runRules.length;
  for (let rank = 0; rank < count; rank++) {
    const { urgent, masks, schedule } = runRules[rank];
    if ((onlyOutranking && !urgent) || !schedule || !matches(masks, records, at, NOW)) continue;
    const restEnd = Math.abs(restOf(minds, id, schedule.index));
    if (restEnd <= records[at + CLOCK]) return rank;
    if (restEnd < records[at + WAKE]) records[at + WAKE] = restEnd;
  }
  return -1;
}

/** Starts the rest that an ending earns, unless a fail schedule covers it: then returns that schedule. */
function restOrRecover(
  minds: Minds,
  id: number,
  schedule: CompiledSchedule,
  failure: string | null,
  atOnce: boolean,
): CompiledSchedule | null {
  const { records, rests } = minds;
  const at = id * minds.stride;
  const restsAt = id * minds.schedules;
  if (failure === null) {
    rests[restsAt + schedule.index] = thinksFromNow(records, at, schedule.cooldown);
    return null;
  }
  const recovery = schedule.onFail.get(failure);
  // One that has itself just failed covers nothing, or the pair would fail by turns for ever.
  const covered = recovery && -restOf(minds, id, recovery.index) <= records[at + CLOCK];
  const rest = Math.max(covered ? 0 : schedule.retryAfter, atOnce ? REST_AFTER_FALSE_START : 0);
  if (atOnce || !covered) rests[restsAt + schedule.index] = -thinksFromNow(records, at, rest);
  return covered ? recovery : null;
}

function replaceSchedule<Context>(
  machine: Machine<Context>,
  minds: Minds,
  context: Context,
  id: number,
  ended: Cause['ended'],
  detail: string | null,
  atOnce: boolean,
): void {
  const { records } = minds;
  const at = id * minds.stride;
  const old = machine.steps[records[at + STEP]]?.schedule ?? null;
  stopTask(machine, minds, context, id);
  let recovery = old && (ended === 'done' || ended === 'failed') ? restOrRecover(minds, id, old, detail, atOnce) : null;
  if (!records[at + WAKE]) prescheduleThink(machine, minds, context, id);

  const { runRules } = machine.states[records[at + STATE]];
  let rank = -1;
  if (records[at + ENDING] === STATE_CHANGED) recovery = null;
  else if (recovery || ended === 'outranked') rank = findRunRule(machine, minds, id, true);
  if (rank >= 0 && runRules[rank].schedule !== old) recovery = null;
  if (rank < 0) rank = recovery ? records[at + RANK] : findRunRule(machine, minds, id, false);

  const rule = recovery || rank < 0 ? null : runRules[rank];
  const next = rule ? rule.schedule : recovery;
  rule?.action?.(context, id);
  records[at + ENDING] = 0;
  records[at + RANK] = next ? rank : 0;
  records[at + STEP] = next ? next.firstStep : 0;
  if (!old && !next) return;
  const cause = causeOf(rule ? 'rule' : next ? 'onFail' : 'none', rule?.source ?? null, ended, detail);
  machine.definition.onSchedule?.(context, id, old?.name ?? null, next?.name ?? null, cause);
}

/** After the rules were checked: replaces a schedule that is missing, ended or outranked, and says whether it did. */
function reviewSchedule<Context>(machine: Machine<Context>, minds: Minds, context: Context, id: number): boolean {
  const { records } = minds;
  const at = id * minds.stride;
  const step = machine.steps[records[at + STEP]];
  const ending = records[at + ENDING];
  if (step && !ending) {
    const rank = findRunRule(machine, minds, id, true);
    if (rank < 0 || machine.states[records[at + STATE]].runRules[rank].schedule === step.schedule) return false;
  }
  const ended = step && (ending > 0 ? 'interrupted' : ending ? 'stateChanged' : 'outranked');
  const detail = step && ending > 0 ? step.schedule.interrupts[ending - 1].text : null;
  replaceSchedule(machine, minds, context, id, ended, detail, false);
  return true;
}

export function maintainSchedule<Context>(
  machine: Machine<Context>,
  minds: Minds,
  context: Context,
  id: number,
  rulesChecked: boolean,
): void {
  const { records } = minds;
  const at = id * minds.stride;
  let chosenThisThink = rulesChecked && reviewSchedule(machine, minds, context, id);
  for (let count = 0; count < MAX_STEPS; count++) {
    const step = machine.steps[records[at + STEP]];
    if (!step) return;
    let status: TaskStatus = 'running';
    if (!records[at + TASK_STARTED]) {
      records[at + TASK_STARTED] = 1;
      status = step.start?.call(step.task, context, id) ?? 'running';
    }
    if (status === 'running') status = step.run ? (step.run.call(step.task, context, id) ?? 'running') : 'done';
    if (status === 'running') return;

    const done = status === 'done';
    if (done && records[at + STEP] < step.schedule.lastStep) {
      stopTask(machine, minds, context, id);
      records[at + STEP]++;
      continue;
    }
    // The events that chose it have had their answer; left set, they would choose it again at once.
    if (done && chosenThisThink) {
      consumeEvents(machine.states[records[at + STATE]].runRules[records[at + RANK]].masks, records, at);
    }
    replaceSchedule(machine, minds, context, id, done ? 'done' : 'failed', done ? null : status, chosenThisThink);
    chosenThisThink = true;
  }
}
