import { NOBODY, RelationCode } from '../components/codes.ts';
import type { World } from '../components/world.ts';
import { AGENT_HEIGHT, AGENT_RADIUS, CROUCHED_HEIGHT } from '../core/units.ts';
import { Vec3 } from '../core/vec3.ts';
import { isClear } from '../level/sight.ts';
import { findOfTeams } from './neighbours.ts';
import { readEye } from './places.ts';
import { areNeutral, teamsThatAre } from './relations.ts';

const middle = new Vec3();
const head = new Vec3();

/** Whether the body of `other` stands in the way of a shot along this line, or near enough for its spread to catch. */
export function isInLine(world: World, shooter: number, other: number, from: Vec3, to: Vec3): boolean {
  const { position, body, weapon } = world.components;
  const dx = to.x - from.x;
  const dz = to.z - from.z;
  const offsetX = position.x[other] - from.x;
  const offsetZ = position.z[other] - from.z;
  if (offsetX * dx + offsetZ * dz <= 0) return false;
  const length = Math.max(1e-6, Math.sqrt(dx * dx + dz * dz));
  const along = (offsetX * dx + offsetZ * dz) / length;
  if (along >= length) return false;
  const { margin, neutralMargin } = world.tuning.fire;
  const stray = along * weapon.spread[shooter] * (areNeutral(world, shooter, other) ? neutralMargin : margin);
  if (Math.abs(offsetX * dz - offsetZ * dx) / length >= AGENT_RADIUS + stray) return false;
  const height = from.y + ((to.y - from.y) * along) / length - position.y[other];
  return height > -stray && height < (body.crouched[other] ? CROUCHED_HEIGHT : AGENT_HEIGHT) + stray;
}

/** Someone whom the shooter will not fire through, and who stands in the way of this shot; or nobody. */
export function findInLine(world: World, shooter: number, from: Vec3, to: Vec3): number {
  const { role, standing, tactical } = world.components;
  // Bullets pass allies, so minding them is a matter of discipline, which only the squad brain has. Neutrals they hit.
  const mindsAllies = tactical.has[role.squad[shooter]] === 1;
  const team = role.team[shooter];
  const minded = mindsAllies
    ? ~teamsThatAre(world, RelationCode.hostile, team)
    : teamsThatAre(world, RelationCode.neutral, team);
  if (minded === 0) return NOBODY;
  middle.x = (from.x + to.x) / 2;
  middle.z = (from.z + to.z) / 2;
  const count = findOfTeams(world, middle, ((Math.abs(to.x - from.x) + Math.abs(to.z - from.z)) / 2 + 2) | 0, minded);
  for (let i = 0; i < count; i++) {
    const other = world.grid.found[i];
    if (other === shooter || !standing.has[other] || !isInLine(world, shooter, other, from, to)) continue;
    // It cannot mind a neutral that it cannot see.
    if (!areNeutral(world, shooter, other)) return other;
    if (isClear(world.level, world.doorways.open, from, readEye(world, other, head))) return other;
  }
  return NOBODY;
}
