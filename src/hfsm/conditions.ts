import { lookUp } from './compile.ts';
import type { Machine } from './machine.ts';
import { BEFORE, LEVEL, LIVE, type Minds, NOW, PENDING, WAKE, WORD_SIZE, WORDS } from './minds.ts';

// A shift counts modulo 32, so `1 << index` is the condition's bit within its word.

/** Look it up once: word * 32 + bit. */
export function conditionIndex<Context, Condition extends string>(
  machine: Machine<Context, Condition>,
  name: NoInfer<Condition>,
): number {
  return lookUp(machine.conditions, 'condition', name, 'conditionIndex');
}

/** Writes 32 conditions at once. Raised events are kept apart, and stay raised. */
export function setConditionWord({ records, stride }: Minds, id: number, word: number, bits: number): void {
  const at = id * stride;
  const level = at + WORDS + word * WORD_SIZE + LEVEL;
  if (records[level] === (bits | 0)) return;
  records[level] = bits;
  records[at + WAKE] = 0;
}

export function setCondition(minds: Minds, id: number, index: number, on: boolean): void {
  const bits = minds.records[wordOf(id * minds.stride, index) + LEVEL];
  setConditionWord(minds, id, index >> 5, on ? bits | (1 << index) : bits & ~(1 << index));
}

/** Sets a condition until a think has seen it. */
export function raise({ records, stride }: Minds, id: number, index: number): void {
  records[wordOf(id * stride, index) + PENDING] |= 1 << index;
  records[id * stride + WAKE] = 0;
}

export function hasCondition({ records, stride }: Minds, id: number, index: number): boolean {
  const word = wordOf(id * stride, index);
  return ((records[word + LEVEL] | records[word + PENDING] | records[word + LIVE]) & (1 << index)) !== 0;
}

function wordOf(at: number, index: number): number {
  return at + WORDS + (index >> 5) * WORD_SIZE;
}

/**
 * Brings the bits that rules see up to date, and says whether a watched one changed.
 * A new event is clear in BEFORE, so that each raise is an edge.
 */
export function refreshConditions(
  eventMasks: readonly number[],
  watched: number[],
  records: Int32Array,
  at: number,
): boolean {
  let changed = 0;
  for (let index = 0, word = at + WORDS; index < eventMasks.length; index++, word += WORD_SIZE) {
    const level = records[word + LEVEL];
    const raised = records[word + PENDING] | (level & eventMasks[index]);
    records[word + LEVEL] = level & ~eventMasks[index];
    records[word + PENDING] = 0;
    const live = records[word + LIVE] | raised;
    const before = records[word + NOW] & ~raised;
    records[word + LIVE] = live;
    records[word + BEFORE] = before;
    records[word + NOW] = level | live;
    changed |= (before ^ (level | live)) & watched[index];
  }
  return changed !== 0;
}

/** `view` is NOW or BEFORE. */
export function matches(masks: number[], records: Int32Array, at: number, view: number): boolean {
  for (let term = 0; term < masks.length; term += 3) {
    const bits = records[at + WORDS + masks[term] * WORD_SIZE + view];
    if ((~bits & masks[term + 1]) | (bits & masks[term + 2])) return false;
  }
  return true;
}

export function hasBecome(records: Int32Array, at: number, index: number, set: boolean): boolean {
  const word = wordOf(at, index);
  const now = records[word + NOW];
  return ((now ^ records[word + BEFORE]) & (set ? now : ~now) & (1 << index)) !== 0;
}

export function dropEvents(records: Int32Array, at: number, word: number, bits: number): void {
  const live = at + WORDS + word * WORD_SIZE + LIVE;
  if (!(records[live] & bits)) return;
  records[live] &= ~bits;
  records[at + WAKE] = 0;
}

/** Drops the events that a rule requires. */
export function consumeEvents(masks: number[], records: Int32Array, at: number): void {
  for (let term = 0; term < masks.length; term += 3) dropEvents(records, at, masks[term], masks[term + 1]);
}
