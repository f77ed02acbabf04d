import { BagState, GoalCode, Kind, NOBODY, Purpose } from '../components/codes.ts';
import type { World } from '../components/world.ts';
import { toTicks } from '../core/units.ts';
import { roll } from '../mechanics/dice.ts';
import { chooseUnvisited, lastVisit } from '../mechanics/explore.ts';
import { areConnected, isWithin, roughDistance, Spot } from '../mechanics/places.ts';
import { isWithinView, isWithinWalk } from '../mechanics/reach.ts';
import { isStanding, memberOf, setObjective } from '../mechanics/squads.ts';
import { isAnyoneNear, stageMarch } from './stage-march.ts';

/** A member is at the objective within the first distance, and stays so until beyond the second. */
const AT_OBJECTIVE = 4.5;
const LEFT_OBJECTIVE = 9;
const PASSED = 2.5;
const LEAD_MOVED = 4;
const SWEEP_RADIUS = 40;
/** A point that the squad has not reached in this time is given up. */
const GIVE_UP_AFTER = toTicks(45);
/** Defenders on the move look in on each vault at least this often. */
const CHECK_VAULTS_EVERY = toTicks(30);
const OUT_OF_REACH = 10_000_000;

const spot = new Spot();

function isDoneWithPoint(world: World, squad: number): boolean {
  return (
    isAnyoneNear(world, squad, world.squad.objective, PASSED) ||
    world.run.tick[0] - world.squad.objectiveSince[squad] > GIVE_UP_AFTER
  );
}

function isWanted(world: World, site: number): boolean {
  const kind = world.entity.kind[site];
  if (kind === Kind.vault) return !world.vault.open[site] && world.scene.vaults[world.entity.index[site]].bags > 0;
  return kind === Kind.exit || (kind === Kind.bag && world.bag.state[site] === BagState.loose);
}

/** The nearest wanted site of `sites`, if it is nearer than `best`. One with no way to it comes last. */
function nearestSite(world: World, squad: number, sites: readonly number[], best: number): number {
  for (let i = 0; i < sites.length; i++) {
    if (isWanted(world, sites[i]) && (best === NOBODY || costOf(world, squad, sites[i]) < costOf(world, squad, best)))
      best = sites[i];
  }
  return best;
}

function costOf(world: World, squad: number, site: number): number {
  const { position } = world;
  const leader = world.squad.leader[squad];
  const reachable = areConnected(world, position.polygon[leader], position.polygon[site]);
  return roughDistance(position, leader, position, site) + (reachable ? 0 : OUT_OF_REACH);
}

function headFor(world: World, squad: number, site: number): void {
  if (site === NOBODY) world.squad.hasObjective[squad] = 0;
  else setObjective(world, squad, spot.read(world.position, site), site);
}

function leave(world: World, squad: number): void {
  if (world.entity.kind[world.squad.site[squad]] !== Kind.exit)
    headFor(world, squad, nearestSite(world, squad, world.exits, NOBODY));
}

/** True while the squad is still on the way in that the seed picked. */
function followApproach(world: World, squad: number): boolean {
  const { approach, approachStop, leader } = world.squad;
  const { approaches } = world.scene.teams[world.squad.team[squad]];
  if (approaches.length === 0) return false;
  if (world.run.tick[0] === 1) approach[squad] = roll(world, leader[squad], Purpose.plan, approaches.length);
  const stops = approaches[approach[squad]];
  if (approachStop[squad] >= stops.length) return false;
  if (world.squad.hasObjective[squad]) {
    if (!isDoneWithPoint(world, squad)) return true;
    approachStop[squad]++;
  }
  while (approachStop[squad] < stops.length && !spot.load(stops[approachStop[squad]]).settle(world, 2))
    approachStop[squad]++;
  if (approachStop[squad] >= stops.length) return false;
  setObjective(world, squad, spot, NOBODY);
  return true;
}

/** Bags that the squad's team has yet to lay hands on. */
export function bagsWanted(world: World, squad: number): number {
  const team = world.squad.team[squad];
  let wanted = world.scene.teams[team].bags - world.team.secured[team];
  for (let i = 0; i < world.squad.size[squad]; i++) if (world.body.bag[memberOf(world, squad, i)] !== NOBODY) wanted--;
  return wanted;
}

function rob(world: World, squad: number): void {
  let carrying = 0;
  for (let i = 0; i < world.squad.size[squad]; i++)
    if (world.body.bag[memberOf(world, squad, i)] !== NOBODY) carrying++;
  const site = world.squad.site[squad];
  const leaving = world.entity.kind[site] === Kind.exit;
  // Once on its way out, a squad delivers what it has before it goes back for more.
  if (bagsWanted(world, squad) <= 0 || carrying === world.squad.standing[squad] || (leaving && carrying > 0))
    leave(world, squad);
  else if (leaving || !isWanted(world, site)) {
    const next = nearestSite(world, squad, world.bags, nearestSite(world, squad, world.vaults, NOBODY));
    if (carrying > 0 && (next === NOBODY || costOf(world, squad, next) >= OUT_OF_REACH)) leave(world, squad);
    else headFor(world, squad, next);
  }
}

function readFreshestClue(world: World, squad: number): boolean {
  let freshest = world.run.tick[0];
  for (let i = 0; i < world.squad.size[squad]; i++) {
    const member = memberOf(world, squad, i);
    if (!isStanding(world, member) || world.senses.suspiciousUntil[member] <= freshest) continue;
    if (isWithinView(world, world.position, member, world.senses.clue, member, PASSED))
      world.senses.suspiciousUntil[member] = 0;
    else {
      freshest = world.senses.suspiciousUntil[member];
      spot.read(world.senses.clue, member);
    }
  }
  return freshest > world.run.tick[0];
}

function readUncheckedVault(world: World, squad: number): boolean {
  if (world.team.goal[world.squad.team[squad]] !== GoalCode.defend) return false;
  const leader = world.squad.leader[squad];
  let best = NOBODY;
  for (let i = 0; i < world.vaults.length; i++) {
    const vault = world.vaults[i];
    const visitedAt = lastVisit(world, leader, spot.read(world.position, vault));
    if (vault === world.squad.site[squad] || (visitedAt > 0 && world.run.tick[0] - visitedAt < CHECK_VAULTS_EVERY))
      continue;
    if (best === NOBODY || costOf(world, squad, vault) < costOf(world, squad, best)) best = vault;
  }
  if (best !== NOBODY) headFor(world, squad, best);
  return best !== NOBODY;
}

/** Goes for the enemy if it knows of one, else for a clue, else sweeps the ground that it has seen least of. */
function hunt(world: World, squad: number): void {
  const { objective, hasObjective, leader, threat } = world.squad;
  const knowsEnemy = world.squad.enemy[squad] !== NOBODY;
  if (knowsEnemy) spot.read(threat, squad);
  if (knowsEnemy || readFreshestClue(world, squad)) {
    const moved =
      Math.abs(spot.x - objective.x[squad]) +
      Math.abs(spot.y - objective.y[squad]) +
      Math.abs(spot.z - objective.z[squad]);
    if (!hasObjective[squad] || moved > LEAD_MOVED || (moved > 1 && isAnyoneNear(world, squad, objective, 1)))
      setObjective(world, squad, spot, NOBODY);
    return;
  }
  const stranded = !areConnected(world, world.position.polygon[leader[squad]], objective.polygon[squad]);
  if (hasObjective[squad] && !stranded && !isDoneWithPoint(world, squad)) return;
  if (readUncheckedVault(world, squad)) return;
  if (chooseUnvisited(world, leader[squad], world.position, leader[squad], SWEEP_RADIUS, spot))
    setObjective(world, squad, spot, NOBODY);
}

/** Members stop short only of a vault or a bag: there they take posts while the work is done. */
function noteArrivals(world: World, squad: number): void {
  const { position, duty } = world;
  const { objective, site } = world.squad;
  const kind = world.entity.kind[site[squad]];
  const stops =
    world.team.goal[world.squad.team[squad]] === GoalCode.heist && (kind === Kind.vault || kind === Kind.bag);
  for (let i = 0; i < world.squad.size[squad]; i++) {
    const member = memberOf(world, squad, i);
    const was = duty.atObjective[member];
    if (!stops) {
      duty.atObjective[member] =
        kind === Kind.exit && isWithinWalk(world, position, member, objective, squad, 1) ? 1 : 0;
    } else if (was) duty.atObjective[member] = isWithin(position, member, objective, squad, LEFT_OBJECTIVE) ? 1 : 0;
    else if (isWithinView(world, position, member, objective, squad, AT_OBJECTIVE)) duty.atObjective[member] = 1;
  }
}

export function chooseObjective(world: World, squad: number): void {
  if (world.squad.posted[squad]) return;
  const goal = world.team.goal[world.squad.team[squad]];
  const hunts = goal === GoalCode.eliminate || goal === GoalCode.defend;
  if (hunts && world.squad.enemy[squad] !== NOBODY) world.squad.approachStop[squad] = 0x3fffffff;
  if (!followApproach(world, squad)) {
    if (hunts) hunt(world, squad);
    else if (goal === GoalCode.heist) rob(world, squad);
    else leave(world, squad);
  }
  noteArrivals(world, squad);
  if (world.squad.tactical[squad] && world.squad.hasObjective[squad]) stageMarch(world, squad);
}
