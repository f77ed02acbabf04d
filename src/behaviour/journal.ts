import { NEVER } from '../components/codes.ts';
import { MOST_CHANGES } from '../components/record.ts';
import type { World } from '../components/world.ts';
import { HIGH_STATES, type HighState } from '../core/definitions.ts';
import type { Caused } from '../core/events.ts';
import { hashText } from '../core/random.ts';
import { TICKS_PER_SECOND, toTicks } from '../core/units.ts';
import { activeConditions, type Cause, describeCause } from '../hfsm/index.ts';
import { emit, idOf, reportFault } from '../mechanics/report.ts';

const DITHER_WINDOW = toTicks(5);

export function recordCause(cause: Cause, from: string | null): Caused {
  const { kind, rule, ended, detail } = cause;
  return {
    because: describeCause(cause, from),
    cause: {
      kind,
      when: rule?.when ?? [],
      unless: rule?.unless ?? [],
      ended,
      detail,
      ...(rule?.after !== undefined && { after: rule.after }),
    },
  };
}

function explain(
  world: World,
  agent: number,
  cause: Cause,
  from: string | null,
): Caused & { agent: string; rule: string | null; conditions: string[] } {
  return {
    agent: idOf(world, agent),
    ...recordCause(cause, from),
    rule: cause.rule?.id ?? null,
    conditions: activeConditions(world.machines[agent], world.minds, agent),
  };
}

export function noteState(
  world: World,
  agent: number,
  from: readonly string[],
  to: readonly string[],
  cause: Cause,
): void {
  const high = HIGH_STATES.indexOf(to[0] as HighState);
  if (high >= 0) world.components.tally.highState[agent] = high;
  if (world.listening) emit(world, { type: 'state', from, to, ...explain(world, agent, cause, null) });
}

/** A swing is A cut short for B, and B cut short for A. Three of one pair in five seconds are dithering. */
function watchForDithering(world: World, agent: number, from: string | null, to: string | null, cause: Cause): void {
  const { faults } = world.components;
  const before = faults.interrupted[agent];
  const cutShort = from !== null && to !== null && from !== to && cause.ended !== 'done' && cause.ended !== 'failed';
  faults.interrupted[agent] = cutShort ? hashText(from) >> 2 : 0;
  if (!cutShort || before !== hashText(to) >> 2) return;
  const now = world.run.tick[0];
  const pair = (hashText(from) ^ hashText(to)) >> 2;
  if (pair !== faults.swungBetween[agent]) faults.swungAt[agent] = faults.swungBeforeAt[agent] = NEVER;
  faults.swungBetween[agent] = pair;
  const third = now - faults.swungBeforeAt[agent] <= DITHER_WINDOW;
  faults.interrupted[agent] = 0;
  faults.swungBeforeAt[agent] = third ? NEVER : faults.swungAt[agent];
  faults.swungAt[agent] = third ? NEVER : now;
  if (third) reportFault(world, agent, 'dithering', `it swung between ${to} and ${from} three times in 5 s`);
}

function watchForThrashing(world: World, agent: number, from: string | null, to: string | null): void {
  const { changedAt, oldestChange } = world.components.faults;
  const now = world.run.tick[0];
  const first = agent * MOST_CHANGES;
  const oldest = changedAt[first + oldestChange[agent]];
  changedAt[first + oldestChange[agent]] = now;
  oldestChange[agent] = (oldestChange[agent] + 1) % MOST_CHANGES;
  if (oldest === 0 || now - oldest >= TICKS_PER_SECOND) return;
  changedAt.fill(0, first, first + MOST_CHANGES);
  const last = `${from ?? 'none'} to ${to ?? 'none'}`;
  reportFault(
    world,
    agent,
    'dithering',
    `it changed schedule over ${MOST_CHANGES} times in a second, last from ${last}`,
  );
}

export function noteSchedule(world: World, agent: number, from: string | null, to: string | null, cause: Cause): void {
  watchForDithering(world, agent, from, to, cause);
  // A schedule that simply goes round again is no change.
  if (from === to && cause.ended === 'done') return;
  watchForThrashing(world, agent, from, to);
  if (!world.listening) return;
  const failure = cause.ended === 'failed' ? cause.detail : null;
  if (from !== null && failure !== null)
    emit(world, { type: 'fail', agent: idOf(world, agent), schedule: from, reason: failure });
  emit(world, { type: 'schedule', from, to, failure, ...explain(world, agent, cause, from) });
}

export function noteCycle(world: World, agent: number, states: readonly string[]): void {
  if (!world.listening) return;
  emit(world, {
    type: 'cycle',
    agent: idOf(world, agent),
    because: `control went round ${states.join(' > ')} without settling`,
  });
}
