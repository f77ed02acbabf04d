// What a squad does about the civilians that its members can see.
import {
  ANY_DISTANCE,
  announce,
  areConnected,
  areHostile,
  callOut,
  centimetresBetween,
  entitiesWith,
  findNear,
  goalOfSquad,
  isAvailable,
  isFreeFor,
  isFreeToWork,
  isStanding,
  isWithinView,
  memberOf,
  NOBODY,
  Spot,
  seesAgent,
  setJob,
  setMembership,
  type World,
} from '../../api/engine.ts';
import { isAtLarge, isUntied, shoutDown, tiesLeft, wouldObey } from './hostages.ts';
import { nextAssault, patienceLeft } from './standoff.ts';

/** Centimetres within which a member is sent to a hostage that a squadmate sees. */
const SENT_WITHIN = 1500;
/** How many centimetres further a station would have to be, to be spared the minding: point, front, middle, rear, overwatch. */
const RELUCTANCE = Int32Array.of(1500, 1500, 600, 900, 0);
const LEADERS_RELUCTANCE = 3000;

const here = new Spot();

/** Someone who stares or runs is about to be trouble. Those who have noticed nothing are left in peace. */
function seesTrouble(world: World, agent: number): boolean {
  const { civilian, position } = world.components;
  const count = findNear(
    world,
    here.read(position, agent),
    world.tuning.hostages.shout,
    world.components.role.team[agent],
  );
  for (let i = 0; i < count; i++) {
    const other = world.grid.found[i];
    if (civilian.fear[other] < world.tuning.senses.suspiciousAt || !isAtLarge(world, agent, other)) continue;
    if (!areHostile(world, agent, other) && seesAgent(world, agent, other) && wouldObey(world, agent, other))
      return true;
  }
  return false;
}

const isInWatch = (world: World, agent: number, hostage: number): boolean =>
  isWithinView(
    world,
    world.components.position,
    agent,
    world.components.position,
    hostage,
    world.tuning.hostages.watchedWithin,
  );

const hasPatient = (world: World, agent: number): boolean => world.components.duty.patient[agent] !== NOBODY;

function minderOf(world: World, squad: number): number {
  const { captor, squad: squads } = world.components;
  for (let i = 0; i < squads.size[squad]; i++)
    if (captor.minding[memberOf(world, squad, i)]) return memberOf(world, squad, i);
  return NOBODY;
}

/** Hostages are worth a pair of hands while they keep the alarm from being raised, or the assault from coming. */
function canSpareMinder(world: World, squad: number, minder: number): boolean {
  const { squad: squads, carrying, position, exit } = world.components;
  if (squads.standing[squad] < world.tuning.hostages.leastToMind || hasPatient(world, minder)) return false;
  if (world.run.uproar[0] && (patienceLeft(world) <= 0 || nextAssault(world) === 0)) return false;
  const site = squads.site[squad];
  let hasFreeHand = false;
  for (let i = 0; i < squads.size[squad]; i++) {
    const member = memberOf(world, squad, i);
    if (member === minder || !isStanding(world, member)) continue;
    hasFreeHand ||= !carrying.has[member];
    // It leaves with the others, once they have come as far as it.
    if (
      exit.has[site] &&
      centimetresBetween(position, member, position, site) < centimetresBetween(position, minder, position, site)
    )
      return false;
  }
  return hasFreeHand || exit.has[site] === 1;
}

function dismissMinder(world: World, squad: number): void {
  const { captor, civilian, duty } = world.components;
  const minder = minderOf(world, squad);
  if (minder === NOBODY) return;
  captor.minding[minder] = 0;
  if (civilian.has[duty.job[minder]]) setJob(world, minder, NOBODY);
}

function postMinder(world: World, squad: number, hostage: number): boolean {
  const { captor, position, role, carrying, squad: squads } = world.components;
  let minder = NOBODY;
  let best = ANY_DISTANCE;
  for (let i = 0; i < squads.size[squad]; i++) {
    const member = memberOf(world, squad, i);
    const distance = centimetresBetween(position, member, position, hostage);
    if (distance > SENT_WITHIN || carrying.has[member] || !isFreeToWork(world, member)) continue;
    if (hasPatient(world, member)) continue;
    const cost =
      distance + RELUCTANCE[role.station[member]] + (member === squads.leader[squad] ? LEADERS_RELUCTANCE : 0);
    if (cost >= best || !areConnected(world, position.polygon[member], position.polygon[hostage])) continue;
    minder = member;
    best = cost;
  }
  if (minder === NOBODY || !canSpareMinder(world, squad, minder)) return false;
  setMembership(world, minder, captor, true);
  captor.minding[minder] = 1;
  setJob(world, minder, hostage);
  announce(world, minder, 'I will watch these. Go on');
  return true;
}

/** Ties a few hostages, or has the many watched. Those in the minder's view are seen to already. */
function secureHostages(world: World, squad: number, agent: number, minder: number): void {
  const { hostage: hostages, position, duty } = world.components;
  const all = entitiesWith(hostages);
  let untied = 0;
  let nearest = NOBODY;
  let least = ANY_DISTANCE;
  for (let i = 0; i < all.length; i++) {
    const hostage = all[i];
    if (hostages.tied[hostage] || !isInWatch(world, agent, hostage)) continue;
    if (minder !== NOBODY && (isInWatch(world, minder, hostage) || isInWatch(world, duty.job[minder], hostage)))
      continue;
    untied++;
    const distance = centimetresBetween(position, agent, position, hostage);
    if (distance >= least || !isFreeFor(world, agent, hostage)) continue;
    if (!areConnected(world, position.polygon[agent], position.polygon[hostage])) continue;
    nearest = hostage;
    least = distance;
  }
  if (nearest === NOBODY) return;
  const hasTies = tiesLeft(world, agent) > 0;
  const areMany = untied > world.tuning.hostages.tieUpTo;
  if (minder === NOBODY && (areMany || !hasTies) && postMinder(world, squad, nearest)) return;
  // Once the alarm has gone, or the loot is in hand, getting on matters more.
  if (!hasTies || world.run.uproar[0] || world.components.exit.has[world.components.squad.site[squad]]) return;
  setJob(world, agent, nearest);
  callOut(world, agent, 'Hands behind your back');
}

function controlCrowd(world: World, squad: number): void {
  const { captor, stunned, hostage, duty, squad: squads } = world.components;
  const minder = minderOf(world, squad);
  if (minder !== NOBODY && !(isUntied(world, duty.job[minder]) && canSpareMinder(world, squad, minder)))
    dismissMinder(world, squad);
  for (let i = 0; i < squads.size[squad]; i++) {
    const member = memberOf(world, squad, i);
    if (!isAvailable(world, member) || stunned.has[member]) continue;
    if (world.run.tick[0] >= captor.shoutsAt[member] && seesTrouble(world, member)) shoutDown(world, member);
    if (entitiesWith(hostage).length > 0 && isFreeToWork(world, member) && !hasPatient(world, member))
      secureHostages(world, squad, member, minderOf(world, squad));
  }
}

/** One member at a time, who knows of no enemy, frees a tied hostage in its view. */
function freeHostages(world: World, squad: number): void {
  const { hostage: hostages, duty, senses, combat, position, squad: squads } = world.components;
  const all = entitiesWith(hostages);
  for (let i = 0; i < squads.size[squad]; i++) if (hostages.has[duty.job[memberOf(world, squad, i)]]) return;
  for (let i = 0; i < squads.size[squad]; i++) {
    const member = memberOf(world, squad, i);
    if (!senses.evidence[member] || combat.target[member] !== NOBODY || !isFreeToWork(world, member)) continue;
    for (let at = 0; at < all.length; at++) {
      const hostage = all[at];
      if (!hostages.tied[hostage] || !isFreeFor(world, member, hostage) || !isInWatch(world, member, hostage)) continue;
      if (!areConnected(world, position.polygon[member], position.polygon[hostage])) continue;
      setJob(world, member, hostage);
      callOut(world, member, 'Hostage here. Cutting them loose');
      return;
    }
  }
}

export function seeToCivilians(world: World): void {
  const { active, tactical, hostage, squad: squads } = world.components;
  const all = entitiesWith(active);
  for (let i = 0; i < all.length; i++) {
    const squad = all[i];
    const { intrudes, flees, bystands } = goalOfSquad(world, squad);
    const controls = tactical.has[squad] && intrudes && !flees && world.scene.teams[squads.team[squad]].crowdControl;
    if (controls) controlCrowd(world, squad);
    else if (intrudes) dismissMinder(world, squad);
    else if (tactical.has[squad] && !bystands && entitiesWith(hostage).length > 0) freeHostages(world, squad);
  }
}
