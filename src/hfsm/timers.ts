import { hasCondition, setConditionWord } from './conditions.ts';
import type { CompiledRule, Machine } from './machine.ts';
import { CLOCK, ENTRIES, type Minds, NEVER, STATE } from './minds.ts';

/** Keeps 0.6 / 0.2 from rounding up to four thinks. */
const ROUNDING = 1e-9;

/** Sets the condition of each `after` whose time has come, and returns the think at which the next one's will. */
export function readTimers<Context>(machine: Machine<Context>, minds: Minds, context: Context, id: number): number {
  const { records } = minds;
  const at = id * minds.stride;
  const { definition } = machine;
  const { timers } = machine.states[records[at + STATE]];
  let bits = 0;
  let next = NEVER;
  for (let place = 0; place < timers.length; place++) {
    const after = timers[place];
    const time = typeof after === 'string' ? (definition.durationOf?.(context, after) ?? 0) : after;
    const due = records[at + minds.stride - ENTRIES + place] + Math.ceil(time / (definition.thinkTime ?? 1) - ROUNDING);
    if (due <= records[at + CLOCK]) bits |= 1 << place;
    else if (due < next) next = due;
  }
  setConditionWord(minds, id, machine.words - 1, bits);
  return next;
}

/** Whether a rule of the active state has an `after` whose time has yet to come. */
export function isWaiting<Context>({ source, masks }: CompiledRule<Context>, minds: Minds, id: number): boolean {
  const [word, bit] = masks.slice(-3);
  return !!source.after && !hasCondition(minds, id, word * 32 + 31 - Math.clz32(bit));
}
