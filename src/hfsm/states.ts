import { causeOf } from './cause.ts';
import { lookUp } from './compile.ts';
import { consumeEvents, hasBecome, matches, refreshConditions } from './conditions.ts';
import type { Cause } from './definition.ts';
import type { CompiledRule, CompiledState, Machine } from './machine.ts';
import {
  BEFORE,
  CHECKED,
  CLOCK,
  ENDING,
  ENTRIES,
  MAX_STEPS,
  type Minds,
  NEVER,
  NOW,
  ORIGIN,
  PREVIOUS,
  STATE,
  STATE_CHANGED,
  STEP,
  TASK_STARTED,
  TRAIL,
  TRANSITIONS,
  UNSETTLED,
  WAKE,
} from './minds.ts';
import { readTimers } from './timers.ts';

export function stopTask<Context>(machine: Machine<Context>, minds: Minds, context: Context, id: number): void {
  const { records } = minds;
  const at = id * minds.stride;
  if (!records[at + TASK_STARTED]) return;
  records[at + TASK_STARTED] = 0;
  const step = machine.steps[records[at + STEP]];
  step?.stop?.call(step.task, context, id);
}

/** Stops the task, then exits states leaf upward until `depth` of them are left. */
export function leave<Context>(
  machine: Machine<Context>,
  minds: Minds,
  context: Context,
  id: number,
  depth: number,
): void {
  const { records } = minds;
  const at = id * minds.stride;
  stopTask(machine, minds, context, id);
  records[at + ENDING] = STATE_CHANGED;
  const { lineage } = machine.states[records[at + STATE]];
  for (let level = lineage.length - 1; level > depth; level--) {
    lineage[level].exit?.(context, id);
    records[at + STATE] = lineage[level - 1].index;
  }
}

/** A state passed through within a think is never the previous one. With none, it is the initial state. */
function previousState<Context>(machine: Machine<Context>, records: Int32Array, at: number): CompiledState<Context> {
  const origin = records[at + ORIGIN];
  const index = origin === records[at + STATE] ? records[at + PREVIOUS] : origin;
  if (!index) return machine.initial;
  let state = machine.states[index].resumeIn ?? machine.states[index];
  while (state.initial) state = state.initial;
  return state;
}

/** Counts a change of state against the cap. The first one refused in a think is reported. */
function mayChange<Context>(
  machine: Machine<Context>,
  minds: Minds,
  context: Context,
  id: number,
  target: CompiledState<Context>,
): boolean {
  const { records } = minds;
  const at = id * minds.stride;
  const count = records[at + TRANSITIONS]++;
  if (count < MAX_STEPS) records[at + minds.stride - TRAIL + count] = target.index;
  else if (count === MAX_STEPS) reportCycle(machine, minds, context, id, target);
  return count < MAX_STEPS;
}

function reportCycle<Context>(
  machine: Machine<Context>,
  minds: Minds,
  context: Context,
  id: number,
  target: CompiledState<Context>,
): void {
  const end = (id + 1) * minds.stride;
  const names = [...minds.records.slice(end - TRAIL, end)].map((index) => machine.states[index].name);
  machine.definition.onCycle?.(context, id, names.slice(Math.max(0, names.lastIndexOf(target.name))));
}

/** Goes to `first` and follows redirects. Returns the least depth at which it entered a state. */
function changeState<Context>(
  machine: Machine<Context>,
  minds: Minds,
  context: Context,
  id: number,
  first: CompiledState<Context>,
  rule: Cause['rule'],
): number {
  const { records } = minds;
  const at = id * minds.stride;
  let shallowest = NEVER;
  let redirector: CompiledState<Context> | null = null;
  for (let target: CompiledState<Context> | null = first; target; ) {
    const from = machine.states[records[at + STATE]];
    const lineage: CompiledState<Context>[] = target.lineage;
    let depth = 1;
    while (depth < target.depth && depth <= from.depth && from.lineage[depth] === lineage[depth]) depth++;
    if (depth < shallowest) shallowest = depth;
    leave(machine, minds, context, id, depth - 1);

    target = null;
    let reached = from;
    for (let state: CompiledState<Context> | null = lineage[depth]; state && !target; ) {
      reached = state;
      records[at + STATE] = state.index;
      for (let place = state.lineage[state.depth - 1].timers.length; place < state.timers.length; place++)
        records[at + minds.stride - ENTRIES + place] = records[at + CLOCK];
      const name = state.enter?.(context, id);
      if (typeof name === 'string') {
        const next: CompiledState<Context> =
          name === 'previous'
            ? previousState(machine, records, at)
            : lookUp(machine.statesByName, 'state', name, state.name);
        if (mayChange(machine, minds, context, id, next)) target = next;
      }
      state = ++depth < lineage.length ? lineage[depth] : state.initial;
    }

    const cause = redirector
      ? causeOf('redirect', null, null, machine.definition.states[redirector.name].enter ?? null)
      : causeOf(rule ? 'rule' : 'start', rule, null, null);
    machine.definition.onState?.(context, id, from.path, reached.path, cause);
    redirector = reached;
  }
  return shallowest;
}

function noteInterrupt<Context>(machine: Machine<Context>, records: Int32Array, at: number): void {
  const step = machine.steps[records[at + STEP]];
  if (!step) return;
  const { interrupts } = step.schedule;
  for (let place = 0; place < interrupts.length && !records[at + ENDING]; place++) {
    if (hasBecome(records, at, interrupts[place].condition, interrupts[place].whenSet)) {
      records[at + ENDING] = place + 1;
    }
  }
}

function findGoRule<Context>(machine: Machine<Context>, records: Int32Array, at: number): CompiledRule<Context> | null {
  const { goRules, lineage } = machine.states[records[at + STATE]];
  for (let place = 0; place < goRules.length; place++) {
    const rule = goRules[place];
    if (!matches(rule.masks, records, at, NOW)) continue;
    const target = rule.target ?? previousState(machine, records, at);
    const active = target.depth < lineage.length && lineage[target.depth] === target;
    if (!active || (rule.source.reenter && !matches(rule.masks, records, at, BEFORE))) return rule;
  }
  return null;
}

function start<Context>(machine: Machine<Context>, minds: Minds, context: Context, id: number): void {
  if (!(id >= 0 && id < minds.capacity && machine.words <= minds.words && machine.schedules.size <= minds.schedules)) {
    throw new RangeError(
      `The minds have no room for id ${id} with ${machine.words} words and ${machine.schedules.size} schedules`,
    );
  }
  changeState(machine, minds, context, id, machine.initial, null);
  minds.records[id * minds.stride + ORIGIN] = minds.records[id * minds.stride + STATE];
}

/** Fires the do rules that start to match, and those that match in states entered at `enteredDepth` or below. */
function fireDoRules<Context>(
  machine: Machine<Context>,
  minds: Minds,
  context: Context,
  id: number,
  enteredDepth: number,
): void {
  const { records } = minds;
  const at = id * minds.stride;
  const { doRules } = machine.states[records[at + STATE]];
  for (let place = 0; place < doRules.length; place++) {
    const { masks, depth, action } = doRules[place];
    if (matches(masks, records, at, NOW) && (depth >= enteredDepth || !matches(masks, records, at, BEFORE))) {
      action?.(context, id);
    }
  }
}

/** Takes in changed conditions and notes an interrupt. Says whether go and do rules need checking. */
function takeIn<Context>(machine: Machine<Context>, minds: Minds, context: Context, id: number): boolean {
  const { records } = minds;
  const at = id * minds.stride;
  const { timers, watched } = machine.states[records[at + STATE]];
  const wake = timers.length ? readTimers(machine, minds, context, id) : NEVER;
  const changed = refreshConditions(machine.eventMasks, watched, records, at);
  records[at + WAKE] = wake;
  noteInterrupt(machine, records, at);
  return changed;
}

function settle<Context>(
  machine: Machine<Context>,
  minds: Minds,
  context: Context,
  id: number,
  started: boolean,
): void {
  const { records } = minds;
  const at = id * minds.stride;
  let enteredDepth = started ? 0 : NEVER;
  records[at + UNSETTLED] = 0;
  for (let repeats = 0; ; takeIn(machine, minds, context, id)) {
    fireDoRules(machine, minds, context, id, enteredDepth);
    enteredDepth = NEVER;
    const rule = findGoRule(machine, records, at);
    const target = rule && (rule.target ?? previousState(machine, records, at));
    if (target && mayChange(machine, minds, context, id, target)) {
      rule.action?.(context, id);
      consumeEvents(rule.masks, records, at);
      enteredDepth = changeState(machine, minds, context, id, target, rule.source);
    } else if (records[at + WAKE] || ++repeats === MAX_STEPS) return;
  }
}

/** Follows do and go rules until the state settles. */
export function prescheduleThink<Context>(machine: Machine<Context>, minds: Minds, context: Context, id: number): void {
  const { records } = minds;
  const at = id * minds.stride;
  const starting = !records[at + STATE];
  records[at + CHECKED] = 1;
  if (starting) start(machine, minds, context, id);
  if (takeIn(machine, minds, context, id) || starting || records[at + UNSETTLED])
    settle(machine, minds, context, id, starting);
}
