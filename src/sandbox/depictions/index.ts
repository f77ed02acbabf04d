import alarm from './alarm.ts';
import ammoBox from './ammo-box.ts';
import camera from './camera.ts';
import civilians from './civilians.ts';
import type { Depiction } from './depiction.ts';
import door from './door.ts';
import exit from './exit.ts';
import grenade from './grenade.ts';
import item from './item.ts';
import link from './link.ts';
import obstacle from './obstacle.ts';
import vault from './vault.ts';

/** Where two timeline marks would overlap, that of the earlier is shown. */
// biome-ignore format: a line each
const DEPICTIONS: readonly Depiction[] = [
  door,
  alarm,
  vault,
  exit,
  ammoBox,
  civilians,
  camera,
  item,
  grenade,
  link,
  obstacle,
];

function gather<Value>(
  table: (depiction: Depiction) => Readonly<Record<string, Value>> | undefined,
): Map<string, Value> {
  return new Map(DEPICTIONS.flatMap((depiction) => Object.entries(table(depiction) ?? {})));
}

export const OWN_KINDS = gather(({ things }) => things);
export const OWN_OVERLAYS = gather(({ overlays }) => overlays);
export const OWN_MARKS = gather(({ marks }) => marks);
export const OWN_PAINTERS = DEPICTIONS.flatMap(({ paint }) => paint ?? []);
export const OWN_SPAWNED = DEPICTIONS.flatMap(({ drawsSpawned = [] }) => drawsSpawned);
