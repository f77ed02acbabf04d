import { CONTACT_LASTS } from '../behaviour/gather.ts';
import { GoalCode, Kind, NOBODY, OrderCode, Part, StationCode } from '../components/codes.ts';
import type { World } from '../components/world.ts';
import { toTicks } from '../core/units.ts';
import { isOffGuard, seesTarget } from '../mechanics/beliefs.ts';
import { isFreeFor, setJob } from '../mechanics/claims.ts';
import { endOrder, giveOrder } from '../mechanics/orders.ts';
import { areConnected, roughDistance } from '../mechanics/places.ts';
import { announce } from '../mechanics/report.ts';
import { isUsable } from '../mechanics/sites.ts';
import { isAvailable, memberOf } from '../mechanics/squads.ts';
import { bagsWanted } from './choose-objective.ts';

// Centimetres.
const AMMO_WITHIN = 1200;
const BAG_WITHIN = 800;
const ANY_DISTANCE = 0x3fffffff;
/** How much further a station would have to be, to be spared the drill: point, front, middle, rear, overwatch. */
const RELUCTANCE = Int32Array.of(400, 900, 0, 600, 300);
const JUST_SHOT_AT = toTicks(1);

function isPressed(world: World, agent: number): boolean {
  if (world.run.tick[0] - world.senses.shotAtTick[agent] < JUST_SHOT_AT) return true;
  return seesTarget(world, agent) && !world.squad.sneaking[world.role.squad[agent]];
}

function isOutOfAmmo({ ammo }: World, agent: number): boolean {
  return ammo.loaded[agent] + ammo.spare[agent] === 0;
}

/** A job ends when there is nothing left to do, or when the fight comes to its holder. */
function reviewJob(world: World, agent: number): void {
  const job = world.duty.job[agent];
  const ordered = world.order.kind[agent] === OrderCode.use;
  const site = ordered ? world.order.target[agent] : job;
  if (site === NOBODY) return;
  const kind = world.entity.kind[site];
  const vital = kind === Kind.alarmPanel || (kind === Kind.ammoBox && isOutOfAmmo(world, agent));
  const reachable = areConnected(world, world.position.polygon[agent], world.position.polygon[site]);
  const over = !isUsable(world, agent, site) || !reachable || !isAvailable(world, agent);
  if (over || (!vital && isPressed(world, agent))) {
    setJob(world, agent, NOBODY);
    if (ordered && (over || !world.order.fromOutside[agent])) endOrder(world, agent);
  } else if (isFreeFor(world, agent, site) && (job === site || isCalm(world, agent))) setJob(world, agent, site);
}

function isCalm(world: World, agent: number): boolean {
  return (
    world.run.tick[0] - world.senses.contactAt[agent] >= CONTACT_LASTS ||
    world.squad.sneaking[world.role.squad[agent]] === 1
  );
}

function isIdle(world: World, agent: number): boolean {
  if (!isAvailable(world, agent) || world.duty.job[agent] !== NOBODY || world.order.fromOutside[agent]) return false;
  return world.order.kind[agent] !== OrderCode.hold && world.duty.part[agent] !== Part.stalker;
}

function nearestUsable(world: World, agent: number, sites: readonly number[], within: number): number {
  const { position } = world;
  let best = NOBODY;
  for (let i = 0; i < sites.length; i++) {
    const site = sites[i];
    if (!isUsable(world, agent, site) || !isFreeFor(world, agent, site)) continue;
    const distance = roughDistance(position, agent, position, site);
    if (distance >= within || !areConnected(world, position.polygon[agent], position.polygon[site])) continue;
    best = site;
    within = distance;
  }
  return best;
}

/** Of those with proof, the one nearest to a panel runs for it, and the rest fight. */
function sendForAlarm(world: World, squad: number): void {
  let runner = NOBODY;
  let panel = NOBODY;
  let nearest = ANY_DISTANCE;
  for (let i = 0; i < world.squad.size[squad]; i++) {
    const member = memberOf(world, squad, i);
    if (world.entity.kind[world.duty.job[member]] === Kind.alarmPanel) return;
    if (!world.senses.evidence[member] || isOffGuard(world, member) || !isIdle(world, member)) continue;
    const site = nearestUsable(world, member, world.alarmPanels, nearest);
    if (site === NOBODY) continue;
    runner = member;
    panel = site;
    nearest = roughDistance(world.position, member, world.position, site);
  }
  if (runner === NOBODY) return;
  setJob(world, runner, panel);
  announce(world, runner, 'Intruders! Going for the alarm');
}

function sendToDrill(world: World, squad: number, vault: number): void {
  let driller = NOBODY;
  let best = ANY_DISTANCE;
  for (let i = 0; i < world.squad.size[squad]; i++) {
    const member = memberOf(world, squad, i);
    if (world.duty.job[member] === vault || !isFreeFor(world, member, vault)) return;
    if (!world.duty.atObjective[member] || !isIdle(world, member) || !isCalm(world, member) || isPressed(world, member))
      continue;
    const cost = roughDistance(world.position, member, world.position, vault) + RELUCTANCE[world.role.station[member]];
    // The shield is worth more on guard, so its bearer drills only when alone.
    if (cost >= best || (world.role.station[member] === StationCode.front && hasOtherHands(world, squad))) continue;
    driller = member;
    best = cost;
  }
  if (driller === NOBODY || !isUsable(world, driller, vault)) return;
  giveOrder(world, driller, OrderCode.use, vault, false);
  setJob(world, driller, vault);
  announce(world, driller, 'On the vault. Cover me');
}

function hasOtherHands(world: World, squad: number): boolean {
  for (let i = 0; i < world.squad.size[squad]; i++) {
    const member = memberOf(world, squad, i);
    if (isIdle(world, member) && world.role.station[member] !== StationCode.front) return true;
  }
  return false;
}

function sendForBags(world: World, squad: number): void {
  let wanted = bagsWanted(world, squad);
  for (let i = 0; i < world.squad.size[squad]; i++) {
    if (world.entity.kind[world.duty.job[memberOf(world, squad, i)]] === Kind.bag) wanted--;
  }
  for (let i = 0; i < world.squad.size[squad] && wanted > 0; i++) {
    const member = memberOf(world, squad, i);
    if (!isIdle(world, member) || !isCalm(world, member) || isPressed(world, member)) continue;
    const bag = nearestUsable(world, member, world.bags, BAG_WITHIN);
    if (bag === NOBODY) continue;
    setJob(world, member, bag);
    wanted--;
  }
}

function sendForAmmo(world: World, agent: number): void {
  if (world.ammo.spare[agent] > world.ammo.magazine[agent] || !isIdle(world, agent)) return;
  const empty = isOutOfAmmo(world, agent);
  if (!empty && (!isCalm(world, agent) || isPressed(world, agent))) return;
  const box = nearestUsable(world, agent, world.ammoBoxes, empty ? 3 * AMMO_WITHIN : AMMO_WITHIN);
  if (box === NOBODY) return;
  setJob(world, agent, box);
  announce(world, agent, 'Low on rounds. Going for that box');
}

export function assignJobs(world: World, squad: number): void {
  for (let i = 0; i < world.squad.size[squad]; i++) {
    reviewJob(world, memberOf(world, squad, i));
    sendForAmmo(world, memberOf(world, squad, i));
  }
  const goal = world.team.goal[world.squad.team[squad]];
  if (goal === GoalCode.defend && !world.run.alarm[0] && world.alarmPanels.length > 0) sendForAlarm(world, squad);
  if (goal !== GoalCode.heist) return;
  sendForBags(world, squad);
  if (world.entity.kind[world.squad.site[squad]] === Kind.vault) sendToDrill(world, squad, world.squad.site[squad]);
}
