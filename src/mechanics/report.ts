import { NOBODY } from '../components/codes.ts';
import type { World } from '../components/world.ts';
import type { AgentSpec } from '../core/definitions.ts';
import type { EventBody } from '../core/events.ts';
import { toTicks } from '../core/units.ts';

const PAUSE_BETWEEN_CALLOUTS = toTicks(2.5);

/** Call only while `world.listening`, so that an unobserved tick builds no object. */
export function emit(world: World, event: EventBody): void {
  world.events.push({ ...event, tick: world.run.tick[0] });
}

export function specOf(world: World, agent: number): AgentSpec {
  return world.roster[agent] as AgentSpec;
}

export function idOf(world: World, agent: number): string {
  return specOf(world, agent).id;
}

export function idOrNull(world: World, agent: number): string | null {
  return agent === NOBODY ? null : idOf(world, agent);
}

export function reportFault(world: World, agent: number, type: 'stuck' | 'dithering', because: string): void {
  world.run[type][0]++;
  if (world.listening) emit(world, { type, agent: idOf(world, agent), because });
}

/** A callout that is always made. */
export function announce(world: World, agent: number, text: string): void {
  world.components.voice.quietUntil[agent] = world.run.tick[0] + PAUSE_BETWEEN_CALLOUTS;
  if (world.listening) emit(world, { type: 'callout', agent: idOf(world, agent), text });
}

/** A callout that is dropped if the agent has only just spoken. */
export function callOut(world: World, agent: number, text: string): void {
  if (world.run.tick[0] >= world.components.voice.quietUntil[agent]) announce(world, agent, text);
}
