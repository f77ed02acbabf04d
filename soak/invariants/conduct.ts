import { TICKS_PER_SECOND } from '../../src/core/units.ts';
import { readAgent, type World } from '../../src/sim/index.ts';
import type { Check } from './check.ts';

const MOST_CHANGES = 20;

/** Whoever enters KNOCK has no health when the tick ends, unless it was revived in that tick. */
export function fallsAreReal(world: World): Check {
  return (events) => {
    for (const event of events) {
      if (event.type !== 'state' || event.to[0] !== 'KNOCK') continue;
      const { health } = readAgent(world, event.agent);
      const revived = events.some((other) => other.type === 'revive' && other.target === event.agent);
      if (health > 0 && !revived) return `${event.agent} entered KNOCK with ${health} health`;
    }
    return null;
  };
}

/** Counted from the events, and not by the simulation's own report. */
export function nobodyThrashes(): Check {
  const recent = new Map<string, { tick: number; to: string | null }[]>();
  return (events) => {
    for (const event of events) {
      if (event.type !== 'schedule') continue;
      const changes = [...(recent.get(event.agent) ?? []), event].filter(
        ({ tick }) => event.tick - tick < TICKS_PER_SECOND,
      );
      recent.set(event.agent, changes);
      if (changes.length > MOST_CHANGES)
        return `${event.agent} went through ${changes.map(({ to }) => to).join(', ')} in a second`;
    }
    return null;
  };
}
