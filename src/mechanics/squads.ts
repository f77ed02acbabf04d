import { Life, NEVER, NOBODY, SQUAD_SIZE } from '../components/codes.ts';
import { signal } from '../components/signals.ts';
import type { World } from '../components/world.ts';
import type { Spot } from './places.ts';

export function memberOf(world: World, squad: number, index: number): number {
  return world.squad.members[squad * SQUAD_SIZE + index];
}

export function isStanding(world: World, agent: number): boolean {
  return world.health.life[agent] === Life.standing;
}

/** Standing, and following its own brain. */
export function isAvailable(world: World, agent: number): boolean {
  return isStanding(world, agent) && !world.role.external[agent] && world.duty.script[agent] < 0;
}

/** The member for which `score` is highest and above zero, among those available. */
export function bestMember(world: World, squad: number, score: (world: World, agent: number) => number): number {
  let best = NOBODY;
  let bestScore = 0;
  for (let i = 0; i < world.squad.size[squad]; i++) {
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
  const { position } = world;
  const squad = world.role.squad[agent];
  let count = 0;
  out.x = out.y = out.z = 0;
  for (let i = 0; i < world.squad.size[squad]; i++) {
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

export function setObjective(world: World, squad: number, where: Spot, site: number): void {
  const { objective, hasObjective, objectiveSince } = world.squad;
  world.squad.site[squad] = site;
  const dx = objective.x[squad] - where.x;
  const dy = objective.y[squad] - where.y;
  const dz = objective.z[squad] - where.z;
  if (hasObjective[squad] && dx * dx + dy * dy + dz * dz < 0.01) return;
  where.write(objective, squad);
  hasObjective[squad] = 1;
  objectiveSince[squad] = world.run.tick[0];
  world.squad.stagedAt[squad] = NEVER;
  for (let i = 0; i < world.squad.size[squad]; i++) {
    const member = memberOf(world, squad, i);
    world.duty.advancedAt[member] = 0;
    world.duty.atObjective[member] = 0;
    if (isAvailable(world, member)) signal(world, member, 'newObjective');
  }
}
