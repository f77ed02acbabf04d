import { Life, NEVER, NOBODY, SQUAD_SIZE } from '../components/codes.ts';
import type { Spot } from '../components/spot.ts';
import type { World } from '../components/world.ts';

export function memberOf(world: World, squad: number, index: number): number {
  return world.components.squad.members[squad * SQUAD_SIZE + index];
}

export function isStanding(world: World, agent: number): boolean {
  return world.components.health.life[agent] === Life.standing;
}

/** Standing, and following its own brain. */
export function isAvailable(world: World, agent: number): boolean {
  return isStanding(world, agent) && !world.components.role.external[agent] && world.components.duty.script[agent] < 0;
}

/** The tick of the latest shot by any member. */
export function squadFiredAt(world: World, squad: number): number {
  const { weapon, squad: squads } = world.components;
  let latest = NEVER;
  for (let i = 0; i < squads.size[squad]; i++) latest = Math.max(latest, weapon.firedAt[memberOf(world, squad, i)]);
  return latest;
}

/** The member for which `score` is highest and above zero, among those available. */
export function bestMember(world: World, squad: number, score: (world: World, agent: number) => number): number {
  let best = NOBODY;
  let bestScore = 0;
  for (let i = 0; i < world.components.squad.size[squad]; i++) {
    const member = memberOf(world, squad, i);
    if (!isAvailable(world, member)) continue;
    const value = score(world, member);
    if (value > bestScore) {
      best = member;
      bestScore = value;
    }
  }
  return best;
}

/** Sets `out` to the centre of the agent's standing squadmates. False if it has none. */
export function readMatesCentre(world: World, agent: number, out: Spot): boolean {
  const { position } = world.components;
  const squad = world.components.role.squad[agent];
  let count = 0;
  out.x = out.y = out.z = 0;
  for (let i = 0; i < world.components.squad.size[squad]; i++) {
    const mate = memberOf(world, squad, i);
    if (mate === agent || !isStanding(world, mate)) continue;
    out.x += position.x[mate];
    out.y += position.y[mate];
    out.z += position.z[mate];
    count++;
  }
  if (count === 0) return false;
  out.x /= count;
  out.y /= count;
  out.z /= count;
  return true;
}
