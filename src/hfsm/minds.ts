/** The most changes of state, and the most task steps, in one think. */
export const MAX_STEPS = 10;
/** The most rules with `after` that apply in one state. */
export const MOST_TIMERS = 12;
export const NEVER = 0x7fffffff;

// The fields of a mind's record. A quiet think reads only the first few.
/** Thinks so far. */
export const CLOCK = 0;
/** The think at which to check rules again; 0 once a condition has changed. */
export const WAKE = 1;
/** 0 if there is neither a task nor a run action to call. */
export const BUSY = 2;
export const STATE = 3;
export const STEP = 4;
export const TASK_STARTED = 5;
/** 1 if this think has checked rules, and so has something to tidy at its end. */
export const CHECKED = 6;
/** The place, in the state's run rules, of the one that chose the schedule. */
export const RANK = 7;
/** Why the schedule must end: STATE_CHANGED, or the place of an interrupt, from 1. */
export const ENDING = 8;
export const PREVIOUS = 9;
/** The leaf held when this think began. */
export const ORIGIN = 10;
export const TRANSITIONS = 11;
/** 1 if the cap cut the last think's changes of state short. */
export const UNSETTLED = 12;
export const ACTIVITY = 13;
const ONE_SHOT = 14;
const ONE_SHOT_UNTIL = 15;
/** Where the condition words start. Each takes WORD_SIZE numbers. */
export const WORDS = 16;

/** The bits that the game set. */
export const LEVEL = 0;
/** Events that no rule has seen yet. */
export const PENDING = 1;
/** Events that this think has seen and not consumed. */
export const LIVE = 2;
/** All the bits at the last check of the rules, and at the one before. */
export const NOW = 3;
export const BEFORE = 4;
export const WORD_SIZE = 5;

// A record ends with two lists. These count back from its end.
/** The states that this think has been sent to, to name a cycle. */
export const TRAIL = MAX_STEPS;
/** For each `after` that applies, the think at which its state was entered. */
export const ENTRIES = TRAIL + MOST_TIMERS;

export const STATE_CHANGED = -1;

export interface MindsSize {
  /** Ids run from 0 to one less than this. */
  capacity: number;
  /** The largest `machine.words` among the machines that will use it. */
  words: number;
  /** The largest number of schedules among them. */
  schedules: number;
}

export interface Minds extends Readonly<MindsSize> {
  readonly stride: number;
  readonly records: Int32Array;
  /** For each schedule, the think at which its rest ends: negative after a failure, positive after a success. */
  readonly rests: Int32Array;
}

/** Everything that changes lives in the arrays from `allocate`, so a copy of them is a snapshot. */
export function createMinds(
  { capacity, words, schedules }: MindsSize,
  allocate: (length: number) => Int32Array = (length) => new Int32Array(length),
): Minds {
  const stride = WORDS + words * WORD_SIZE + ENTRIES;
  return {
    capacity,
    words,
    schedules,
    stride,
    records: allocate(capacity * stride),
    rests: allocate(capacity * schedules),
  };
}

/** Forgets everything and calls nothing. The next think starts afresh. */
export function resetMind(minds: Minds, id: number): void {
  minds.records.fill(0, id * minds.stride, (id + 1) * minds.stride);
  minds.rests.fill(0, id * minds.schedules, (id + 1) * minds.schedules);
}

/** Sets the lasting activity, for a machine with no `idealActivity`. */
export function setActivity(minds: Minds, id: number, activity: number): void {
  minds.records[id * minds.stride + ACTIVITY] = activity;
}

/** Shows an activity for some thinks, after which the lasting one shows again. */
export function playActivity({ records, stride }: Minds, id: number, activity: number, thinks: number): void {
  const at = id * stride;
  records[at + ONE_SHOT] = activity;
  records[at + ONE_SHOT_UNTIL] = thinksFromNow(records, at, thinks);
}

export function activityOf({ records, stride }: Minds, id: number): number {
  const at = id * stride;
  return records[at + (records[at + CLOCK] < records[at + ONE_SHOT_UNTIL] ? ONE_SHOT : ACTIVITY)];
}

/** The think at which a schedule's last rest ends or ended; negative if a failure earned it. */
export function restOf(minds: Minds, id: number, schedule: number): number {
  return minds.rests[id * minds.schedules + schedule];
}

export function thinksFromNow(records: Int32Array, at: number, thinks: number): number {
  return Math.min(records[at + CLOCK] + thinks, NEVER);
}
