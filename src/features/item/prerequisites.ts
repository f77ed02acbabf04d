import type { World } from '../../api/engine.ts';
import {
  ANY_DISTANCE,
  Arrival,
  announce,
  centimetresBetween,
  claimantOf,
  entitiesWith,
  findWayPast,
  isAnyoneNear,
  isDoneWithPoint,
  isFreeToWork,
  isUsable,
  memberOf,
  mix,
  NOBODY,
  normalOf,
  Spot,
  SQUAD_REVIEW_EVERY,
  setJob,
  setMembership,
  setObjective,
  thingOf,
  toTicks,
} from '../../api/engine.ts';
import { needsKey } from './holding.ts';
import { type FindDoors, firstStep } from './order.ts';
import { cellOf, isHeldByTeam, lookElsewhere, seesItem } from './whereabouts.ts';

/** A squad that is shut out thinks again this often, and one that saw an item this lately has not lost it. */
const AWHILE = toTicks(2);
/** Metres from a door at which the squad gathers. */
const DOORSTEP = 1.2;

const spot = new Spot();

/** One number that changes with anything that the order of steps depends on. */
function inputsOf(world: World, squad: number, site: number): number {
  const { keyed, item: items, position, squad: squads } = world.components;
  const team = squads.team[squad];
  const locks = entitiesWith(keyed);
  const all = entitiesWith(items);
  let inputs = site;
  for (let i = 0; i < locks.length; i++) inputs = mix(inputs, +needsKey(world, team, locks[i]));
  for (let i = 0; i < all.length; i++)
    inputs = mix(inputs, isHeldByTeam(world, all[i], team) ? -1 : position.polygon[cellOf(world, all[i], team)]);
  return inputs;
}

/** Gathers the squad on its own side of the door. */
function waitAt(world: World, squad: number, index: number, findDoors: FindDoors<Spot>, sealed: Uint8Array): void {
  const { prerequisite } = world.components;
  const { at, along } = world.scene.level.doors[index];
  const [x, z] = normalOf(along);
  for (const side of [DOORSTEP, -DOORSTEP]) {
    if (!spot.load([at[0] + side * x, at[1], at[2] + side * z]).settle(world, 1) || !findDoors(spot, sealed)) continue;
    prerequisite.step[squad] = world.doorways.entity[index];
    spot.write(prerequisite.doorstep, squad);
    return;
  }
}

function workOutStep(world: World, squad: number, site: number, worksIt: boolean): void {
  const { keyed, position, prerequisite, squad: squads } = world.components;
  const team = squads.team[squad];
  const keyFor = (thing: number): number | undefined => (needsKey(world, team, thing) ? keyed.key[thing] : undefined);
  const keyOf = Array.from(world.doorways.entity, keyFor);
  const ownKey = worksIt ? keyFor(site) : undefined;
  const keys = [...new Set([...keyOf, ownKey])].filter((key) => key !== undefined);
  const held = new Set(keys.filter((key) => isHeldByTeam(world, key, team)));
  const places = new Map(
    keys.filter((key) => !held.has(key)).map((key) => [key, [new Spot().read(position, cellOf(world, key, team))]]),
  );
  const start = new Spot().read(position, squads.leader[squad]);
  const findDoors: FindDoors<Spot> = (place, barred) => {
    const way = findWayPast(world, squads.leader[squad], start, place, barred);
    return way && [...way.doors.subarray(0, way.doorCount)];
  };
  const goal = new Spot().read(position, site);
  const step = firstStep({ keyOf, held, places, findDoors }, goal, ownKey);
  prerequisite.step[squad] = NOBODY;
  if (step === 'nothing') return;
  const sealed = Uint8Array.from(keyOf, (key) => +(key !== undefined));
  if (step === 'impossible') {
    // The key may yet come out to it.
    const door = findDoors(goal, new Uint8Array(sealed.length))?.find((index) => sealed[index]);
    if (door !== undefined) waitAt(world, squad, door, findDoors, sealed);
  } else if ('fetch' in step) prerequisite.step[squad] = step.fetch;
  else waitAt(world, squad, step.unlock, findDoors, sealed);
}

function hasLookedInVain(world: World, squad: number, item: number): boolean {
  const { whereabouts, squad: squads } = world.components;
  const cell = cellOf(world, item, squads.team[squad]);
  if (squads.site[squad] !== item || world.run.tick[0] - whereabouts.seenAt[cell] < AWHILE) return false;
  // A place that it only guessed may be given up; one that it knew must be seen.
  return whereabouts.misses[cell] > 0 ? isDoneWithPoint(world, squad) : isAnyoneNear(world, squad, squads.objective, 1);
}

/** Sends the squad for whatever it needs first on its way to `site`. False if that is nothing. */
export function seeToPrerequisites(world: World, squad: number, site: number, arrival: number): boolean {
  const { keyed, item: items, position, prerequisite, squad: squads } = world.components;
  if (entitiesWith(keyed).length === 0) return false;
  const team = squads.team[squad];
  const worksIt = arrival !== Arrival.never;
  if (world.team.keys[team] && !(worksIt && needsKey(world, team, site))) return false;
  const last = prerequisite.step[squad];
  if (items.has[last]) {
    if (hasLookedInVain(world, squad, last)) lookElsewhere(world, squad, last);
  } else if (last !== NOBODY && !isHeldByTeam(world, keyed.key[last], team)) {
    if (world.run.tick[0] % AWHILE < SQUAD_REVIEW_EVERY) lookElsewhere(world, squad, keyed.key[last]);
  }
  const inputs = inputsOf(world, squad, site);
  if (!prerequisite.has[squad] || prerequisite.inputs[squad] !== inputs) {
    setMembership(world, squad, prerequisite, true);
    prerequisite.inputs[squad] = inputs;
    workOutStep(world, squad, site, worksIt);
    announceStep(world, squad, last);
  }
  const step = prerequisite.step[squad];
  if (step === NOBODY) return false;
  if (items.has[step]) setObjective(world, squad, spot.read(position, cellOf(world, step, team)), step);
  else setObjective(world, squad, spot.read(prerequisite.doorstep, squad), step, Arrival.around);
  return true;
}

function announceStep(world: World, squad: number, last: number): void {
  const { prerequisite, item: items, squad: squads } = world.components;
  const step = prerequisite.step[squad];
  if (step !== last && items.has[step])
    announce(world, squads.leader[squad], `We need the ${thingOf(world, step).id} first`);
}

/** The nearest who can see the item takes it, and whoever has the key opens the door. */
export function assignStep(world: World, squad: number): void {
  const { prerequisite, item: items, advance, position, squad: squads } = world.components;
  const step = prerequisite.step[squad];
  if (step === NOBODY || step !== squads.site[squad] || isHeldByTeam(world, step, squads.team[squad])) return;
  let best = NOBODY;
  let nearest = ANY_DISTANCE;
  for (let i = 0; i < squads.size[squad]; i++) {
    const member = memberOf(world, squad, i);
    if (claimantOf(world, member, step) !== NOBODY) return;
    const distance = centimetresBetween(position, member, position, step);
    if (distance >= nearest || !isFreeToWork(world, member) || !isUsable(world, member, step)) continue;
    if (!(items.has[step] ? seesItem(world, member, step) : advance.atObjective[member])) continue;
    best = member;
    nearest = distance;
  }
  if (best !== NOBODY) setJob(world, best, step);
}

/** Nobody follows an item that has gone out of its team's sight. */
export function dropLostJobs(world: World, squad: number): void {
  const { item: items, duty, order, whereabouts, squad: squads } = world.components;
  for (let i = 0; i < squads.size[squad]; i++) {
    const member = memberOf(world, squad, i);
    const job = duty.job[member];
    if (items.holder[job] === NOBODY || order.fromOutside[member]) continue;
    if (whereabouts.seenAt[cellOf(world, job, squads.team[squad])] < world.run.tick[0]) setJob(world, member, NOBODY);
  }
}
