import { setConditionWord } from './conditions.ts';
import type { Machine } from './machine.ts';
import { CLOCK, type Minds, NEVER, STATE } from './minds.ts';

/** Keeps 0.6 / 0.2 from rounding up to four thinks. */
const ROUNDING = 1e-9;

export function startClock(minds: Minds, id: number, clock: number): void {
  minds.entries[id * minds.clocks + clock] = minds.records[id * minds.stride + CLOCK];
}

/** Sets the condition of each `after` whose time has come, and returns the think at which the next one's will. */
export function readTimers<Context>(machine: Machine<Context>, minds: Minds, context: Context, id: number): number {
  const { definition } = machine;
  const now = minds.records[id * minds.stride + CLOCK];
  const { timers } = machine.states[minds.records[id * minds.stride + STATE]];
  let bits = 0;
  let next = NEVER;
  for (let bit = 0; bit < timers.length; bit++) {
    const { after, clock } = timers[bit];
    const time = typeof after === 'number' ? after : (definition.durationOf?.(context, after) ?? 0);
    const due = minds.entries[id * minds.clocks + clock] + Math.ceil(time / (definition.thinkTime ?? 1) - ROUNDING);
    if (due <= now) bits |= 1 << bit;
    else if (due < next) next = due;
  }
  setConditionWord(minds, id, machine.words - 1, bits);
  return next;
}
