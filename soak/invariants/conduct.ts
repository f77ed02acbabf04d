import { relationBetween } from '../../src/api/kit/agents.ts';
import { TICKS_PER_SECOND } from '../../src/core/units.ts';
import { agentOf } from '../../src/mechanics/lookup.ts';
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

/** No brain aims or strikes at anyone but an enemy, and no shot touches an ally. */
export function onlyEnemiesAreAimedAt(world: World): Check {
  const relation = (a: string, b: string): string | null =>
    world.agentsById.has(a) && world.agentsById.has(b)
      ? relationBetween(world, agentOf(world, a), agentOf(world, b))
      : null;
  return (events) => {
    for (const event of events) {
      if (event.type !== 'shot' && event.type !== 'melee') continue;
      const aim = event.target && relation(event.agent, event.target);
      if (aim && aim !== 'hostile' && !readAgent(world, event.agent).external)
        return `${event.agent} went for ${event.target}, who is ${aim}`;
      if (event.type === 'shot' && event.struck && relation(event.agent, event.struck) === 'allied')
        return `${event.agent} shot ${event.struck}, who is allied`;
    }
    return null;
  };
}
