import { Life } from '../components/codes.ts';
import { idOf } from '../mechanics/report.ts';
import type { World } from './world.ts';

/**
 * Carries out a checked command, or changes nothing and returns why it would have no effect. That is no error: a host
 * may go on sending poses for an agent that has fallen.
 */
export type Plan = () => string | undefined;

/** For an agent that is not standing. */
export function whyOut(world: World, agent: number): string {
  const life = world.components.health.life[agent];
  const how = life === Life.knocked ? 'knocked down' : life === Life.dead ? 'dead' : 'not in the level';
  return `${idOf(world, agent)} is ${how}`;
}
