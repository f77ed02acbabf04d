import { PURPOSES } from '../components/codes.ts';
import type { World } from '../components/world.ts';
import { mix } from '../core/random.ts';

/** A whole number from 0 to `sides` - 1, from the stream of this seed, agent and purpose. */
export function roll(world: World, agent: number, purpose: number, sides: number): number {
  const stream = mix(mix(world.run.seed[0], world.components.random.key[agent]), purpose);
  return (mix(stream, ++world.components.random.draws[agent * PURPOSES + purpose]) >>> 2) % sides;
}
