import type { World } from '../components/world.ts';
import { toTicks } from '../core/units.ts';

/** Nothing intercepts a blow. `stagger` is how long the victim cannot fire. Times are ticks. */
export const STRIKES = [
  { name: 'punch', windUp: toTicks(0.2), lasts: toTicks(0.45), stagger: 0 },
  { name: 'heavyPunch', windUp: toTicks(0.5), lasts: toTicks(0.9), stagger: toTicks(0.3) },
  { name: 'kick', windUp: toTicks(0.3), lasts: toTicks(0.7), stagger: toTicks(0.8) },
] as const;
export type StrikeName = (typeof STRIKES)[number]['name'];

/** False if there is nothing to reload with. A reload already under way goes on. */
export function startReload(world: World, agent: number): boolean {
  const { ammo } = world.components;
  if (ammo.spare[agent] === 0) return false;
  if (ammo.reloadEndsAt[agent] === 0)
    ammo.reloadEndsAt[agent] = world.run.tick[0] + world.components.weapon.reloadTime[agent];
  return true;
}

export function isOutOfAmmo({ components: { ammo } }: World, agent: number): boolean {
  return ammo.loaded[agent] + ammo.spare[agent] === 0;
}
