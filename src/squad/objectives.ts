import { NEVER, NOBODY } from '../components/codes.ts';
import { signal } from '../components/signals.ts';
import { Spot } from '../components/spot.ts';
import type { World } from '../components/world.ts';
import { centimetresBetween, isWithin } from '../mechanics/places.ts';
import { isWithinView, isWithinWalk } from '../mechanics/reach.ts';
import { isAvailable, memberOf } from '../mechanics/squads.ts';
import { canGetTo } from '../mechanics/ways.ts';
import { isAnyoneNear } from './stage-march.ts';

/** What counts as a member having reached the objective: nothing, standing on it, or being around it. */
export const Arrival = { never: 0, on: 1, around: 2 } as const;

/** Added to the cost of a site with no way to it, so that it comes last. */
export const OUT_OF_REACH = 10_000_000;
/** Metres within which a point counts as passed. */
export const PASSED = 2.5;

const spot = new Spot();

export function setObjective(
  world: World,
  squad: number,
  where: Spot,
  site = NOBODY,
  arrival: number = Arrival.never,
): void {
  const { squad: squads, advance } = world.components;
  const { objective } = squads;
  squads.site[squad] = site;
  squads.arrival[squad] = arrival;
  squads.diverted[squad] = 0;
  const dx = objective.x[squad] - where.x;
  const dy = objective.y[squad] - where.y;
  const dz = objective.z[squad] - where.z;
  if (squads.hasObjective[squad] && dx * dx + dy * dy + dz * dz < 0.01) return;
  where.write(objective, squad);
  squads.hasObjective[squad] = 1;
  squads.objectiveSince[squad] = world.run.tick[0];
  squads.stagedAt[squad] = NEVER;
  for (let i = 0; i < squads.size[squad]; i++) {
    const member = memberOf(world, squad, i);
    advance.advancedAt[member] = 0;
    advance.atObjective[member] = 0;
    if (isAvailable(world, member)) signal(world, member, 'newObjective');
  }
}

/** Makes a thing the squad's objective, or whatever a plugin says must come first. With nobody, it has none. */
export function headFor(world: World, squad: number, site: number, arrival: number): void {
  const { squad: squads, position } = world.components;
  const { divert } = world.game.hooks;
  let diverted = false;
  for (let i = 0; i < divert.length && site !== NOBODY && !diverted; i++)
    diverted = divert[i](world, squad, site, arrival);
  if (site === NOBODY) squads.hasObjective[squad] = squads.site[squad] = 0;
  else if (!diverted) setObjective(world, squad, spot.read(position, site), site, arrival);
  squads.diverted[squad] = diverted ? 1 : 0;
}

/** Centimetres from the leader. */
export function costOfSite(world: World, squad: number, site: number): number {
  const { position, squad: squads } = world.components;
  const leader = squads.leader[squad];
  const reachable = canGetTo(world, leader, position, site);
  return centimetresBetween(position, leader, position, site) + (reachable ? 0 : OUT_OF_REACH);
}

/** The nearest of `sites` that is wanted, if it is nearer than `best`. */
export function nearestSite(
  world: World,
  squad: number,
  sites: readonly number[],
  isWanted: (world: World, site: number, squad: number) => boolean,
  best = NOBODY,
): number {
  for (let i = 0; i < sites.length; i++) {
    if (!isWanted(world, sites[i], squad)) continue;
    if (best === NOBODY || costOfSite(world, squad, sites[i]) < costOfSite(world, squad, best)) best = sites[i];
  }
  return best;
}

/** Someone has passed the objective, or it has been given up. */
export function isDoneWithPoint(world: World, squad: number): boolean {
  const { objective, objectiveSince } = world.components.squad;
  return (
    isAnyoneNear(world, squad, objective, PASSED) ||
    world.run.tick[0] - objectiveSince[squad] > world.ticks.march.giveUp
  );
}

function hasArrived(world: World, squad: number, member: number): boolean {
  const { position, advance, squad: squads } = world.components;
  const { objective, arrival } = squads;
  const { arrived } = world.tuning.march;
  if (arrival[squad] === Arrival.never) return false;
  if (arrival[squad] === Arrival.on) return isWithinWalk(world, position, member, objective, squad, 1);
  // Whoever has arrived may go twice as far to find a post.
  if (advance.atObjective[member]) return isWithin(position, member, objective, squad, 2 * arrived);
  return isWithinView(world, position, member, objective, squad, arrived);
}

export function noteArrivals(world: World, squad: number): void {
  const { advance, squad: squads } = world.components;
  for (let i = 0; i < squads.size[squad]; i++) {
    const member = memberOf(world, squad, i);
    advance.atObjective[member] = hasArrived(world, squad, member) ? 1 : 0;
  }
}
