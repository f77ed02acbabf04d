import type { World } from '../components/world.ts';
import { toTicks } from '../core/units.ts';

/** Blows go round a shield. `stagger` is how long the victim cannot fire. Times are ticks. */
export const STRIKES = [
  { name: 'punch', damage: 15, windUp: toTicks(0.2), lasts: toTicks(0.45), stagger: 0 },
  { name: 'heavyPunch', damage: 34, windUp: toTicks(0.5), lasts: toTicks(0.9), stagger: toTicks(0.3) },
  { name: 'kick', damage: 20, windUp: toTicks(0.3), lasts: toTicks(0.7), stagger: toTicks(0.8) },
] as const;
export type StrikeName = (typeof STRIKES)[number]['name'];

/** False if there is nothing to reload with. A reload already under way goes on. */
export function startReload(world: World, agent: number): boolean {
  const { ammo } = world;
  if (ammo.spare[agent] === 0) return false;
  if (ammo.reloadEndsAt[agent] === 0) ammo.reloadEndsAt[agent] = world.run.tick[0] + world.weapon.reloadTime[agent];
  return true;
}
