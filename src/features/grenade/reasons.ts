import { addComponent } from 'bitecs';
import {
  BELIEF_SLOTS,
  CROUCHED_EYE_HEIGHT,
  EYE_HEIGHT,
  findGun,
  findGunNear,
  findWay,
  giveNews,
  goalOfAgent,
  headingBetween,
  isAvailable,
  isInSight,
  isOffGuard,
  isWithin,
  Life,
  memberOf,
  NOBODY,
  ROUTE_CORNERS,
  RouteState,
  readBelievedEye,
  readCorner,
  readGunEye,
  Spot,
  SQUAD_REVIEW_EVERY,
  Stance,
  Stroll,
  seesTarget,
  setMembership,
  toTicks,
  Vec3,
  type World,
} from '../../api/engine.ts';
import { hasLineFrom, isWithinBall, type Judge, Throw, tryThrows } from './aim.ts';
import { CLOUD_HEIGHT } from './burst.ts';
import { GrenadeCode, Reason } from './declarations.ts';
import { Ball, isCutBy } from './smoke.ts';
import { whyNoThrow } from './throwing.ts';

/** It weighs its grenades in one of this many reviews, and a plan that it does not act on lapses after this long. */
const WEIGHS_EVERY = 2;
const LAPSES_AFTER = toTicks(0.6);
/** A frag counts for those within this share of its radius, who cannot be sure to outrun it. */
const CAUGHT = 0.7;
/** Metres past a corner that a flash is thrown, and toward a gun that smoke is. */
const PAST_CORNER = 3;
const TOWARD_GUN = 1.5;
/** Metres of its way that it looks ahead for a crossing, and the least from there to the gun. */
const LOOKS_AHEAD = 14;
const FAR_GUN = 10;

const best = new Throw();
const here = new Spot();
const there = new Spot();
const toward = new Vec3();
const head = new Vec3();
const gunEye = new Vec3();
const heading = new Vec3();
const cloud = new Ball();
const stroll = new Stroll();

function isPlaced(world: World, slot: number, age: number): boolean {
  const { beliefs } = world.components;
  return beliefs.awareness[slot] >= 1 && world.run.tick[0] - beliefs.tick[slot] <= age;
}

/** How many enemies the agent believes to be within `radius` of a burst, and not shielded from it. */
function countReached(world: World, agent: number, burst: Vec3, radius: number, age: number): number {
  const { beliefs } = world.components;
  let reached = 0;
  for (let slot = agent * BELIEF_SLOTS; slot < agent * BELIEF_SLOTS + beliefs.count[agent]; slot++) {
    if (!isPlaced(world, slot, age) || !isWithinBall(burst, there.read(beliefs, slot), radius)) continue;
    reached += +hasLineFrom(world, burst, readBelievedEye(world, slot, head));
  }
  return reached;
}

const catchesBunch: Judge = (world, agent, burst) => {
  const { radius, bunch } = world.tuning.frag;
  const caught = countReached(world, agent, burst, radius * CAUGHT, world.ticks.frag.fresh);
  return caught < bunch ? 0 : caught + countReached(world, agent, burst, (radius * CAUGHT) / 2, world.ticks.frag.fresh);
};

function findBunch(world: World, agent: number): void {
  const { beliefs, position } = world.components;
  const { radius, range, bunch } = world.tuning.frag;
  const first = agent * BELIEF_SLOTS;
  for (let slot = first; slot < first + beliefs.count[agent]; slot++) {
    if (
      !isPlaced(world, slot, world.ticks.frag.fresh) ||
      !isWithinBall(here.read(position, agent), there.read(beliefs, slot), range)
    )
      continue;
    if (countReached(world, agent, toward.copy(there), radius * CAUGHT, world.ticks.frag.fresh) < bunch) continue;
    tryThrows(world, agent, GrenadeCode.frag, toward, catchesBunch, best);
    return;
  }
}

const dazzles: Judge = (world, agent, burst) => {
  const { radius } = world.tuning.flash;
  const { fresh } = world.ticks.flash;
  return (
    countReached(world, agent, burst, radius * CAUGHT, fresh) + countReached(world, agent, burst, radius / 2, fresh)
  );
};

/** An enemy who is ready for a fight holds ground round a corner or through a door, and the agent means to go there. */
function findHeldRoom(world: World, agent: number): void {
  const { beliefs, combat, position, route, role, squad: squads } = world.components;
  const slot = combat.slot[agent];
  if (combat.target[agent] === NOBODY || beliefs.unaware[slot] || !isPlaced(world, slot, world.ticks.flash.fresh))
    return;
  if (
    squads.posted[role.squad[agent]] ||
    combat.distance[agent] > world.tuning.flash.range ||
    combat.stance[agent] === Stance.flee
  )
    return;
  const isOnItsWay = route.state[agent] === RouteState.following && isInSight(world, route.goal, agent, beliefs, slot);
  if (!isOnItsWay && !goalOfAgent(world, agent).hunts) return;
  const way = findWay(world, agent, here.read(position, agent), there.read(beliefs, slot), null);
  if (!way || way.length > 1.5 * world.tuning.flash.range || (way.doorCount === 0 && way.count === 1)) return;
  tryThrows(world, agent, GrenadeCode.flash, toward.copy(there), dazzles, best);
  for (let corner = 0; corner < Math.min(2, way.count - 1) && best.score === 0; corner++) {
    headingBetween(here, readCorner(way, corner, toward), heading);
    toward.x += heading.x * PAST_CORNER;
    toward.z += heading.z * PAST_CORNER;
    tryThrows(world, agent, GrenadeCode.flash, toward, dazzles, best);
  }
}

/** Whether it would hide a head at `there` from `gunEye`, and the nearer to the head the better. */
const screens: Judge = (world, _agent, burst) => {
  cloud.centre.copy(burst).y += CLOUD_HEIGHT;
  cloud.radius = world.tuning.smoke.radius * CAUGHT;
  head.copy(there).y += CROUCHED_EYE_HEIGHT;
  if (!isCutBy(world, cloud, head, gunEye)) return 0;
  return 1 + +isWithinBall(burst, there, world.tuning.smoke.radius) + +isWithinBall(burst, there, cloud.radius);
};

function screenFrom(world: World, agent: number, gun: number): void {
  headingBetween(there, readGunEye(world, gun, gunEye), heading);
  toward.copy(there);
  toward.x += heading.x * TOWARD_GUN;
  toward.z += heading.z * TOWARD_GUN;
  tryThrows(world, agent, GrenadeCode.smoke, toward, screens, best);
}

/** A medic has claimed a fallen squadmate, and is kept from going by a gun. */
function findRevive(world: World, agent: number): void {
  const { duty, health, position, role, squad: squads } = world.components;
  const squad = role.squad[agent];
  for (let i = 0; i < squads.size[squad] && best.score === 0; i++) {
    const patient = duty.patient[memberOf(world, squad, i)];
    if (
      health.life[patient] !== Life.knocked ||
      !isWithin(position, agent, position, patient, world.tuning.smoke.range)
    )
      continue;
    const { watchedFor, lastChance } = world.ticks.care;
    // With an enemy that close, the medic would not go even under smoke until the patient is about to die.
    const canWait = health.bleedsOutAt[patient] - world.run.tick[0] >= lastChance;
    if (canWait && findGunNear(world, squad, patient, world.tuning.care.overrun, watchedFor) >= 0) continue;
    const gun = findGun(world, squad, there.read(position, patient), CROUCHED_EYE_HEIGHT, watchedFor);
    if (gun >= 0) screenFrom(world, agent, gun);
  }
}

/** Its way to its squad's objective, or to a job, runs under a gun that is dug in too far off to rush. */
function findCrossing(world: World, agent: number): void {
  const { route, position, role, duty, guns, squad: squads } = world.components;
  const squad = role.squad[agent];
  if (route.state[agent] !== RouteState.following || guns.count[squad] === 0) return;
  const isBound =
    isWithin(route.goal, agent, squads.stage, squad, 0) || isWithin(route.goal, agent, squads.objective, squad, 0);
  if (!isBound && duty.job[agent] === NOBODY) return;
  const first = agent * ROUTE_CORNERS;
  const wanted = Math.ceil(world.tuning.smoke.crossing);
  stroll.at.read(position, agent);
  stroll.along(route.corners, first + route.next[agent], first + route.count[agent]);
  stroll.step = 1;
  for (let metres = 0, exposed = 0; metres < LOOKS_AHEAD && stroll.advance(); metres++) {
    const gun = findGun(world, squad, stroll.at, EYE_HEIGHT, 0);
    if (gun < 0 || isWithinBall(stroll.at, readGunEye(world, gun, gunEye), FAR_GUN) || ++exposed < wanted) continue;
    there.copy(stroll.at);
    screenFrom(world, agent, gun);
    return;
  }
}

/** In the order in which they are weighed. */
const REASONS = [
  { reason: Reason.revive, kind: GrenadeCode.smoke, find: findRevive },
  { reason: Reason.bunch, kind: GrenadeCode.frag, find: findBunch },
  { reason: Reason.entry, kind: GrenadeCode.flash, find: findHeldRoom },
  { reason: Reason.crossing, kind: GrenadeCode.smoke, find: findCrossing },
];

export function dropPlan(world: World, agent: number): void {
  setMembership(world, agent, world.components.grenadePlan, false);
  giveNews(world, agent);
}

function isPlanning(world: World, squad: number): boolean {
  const { grenadePlan, windingUp, squad: squads } = world.components;
  for (let i = 0; i < squads.size[squad]; i++) {
    if (grenadePlan.has[memberOf(world, squad, i)] || windingUp.has[memberOf(world, squad, i)]) return true;
  }
  return false;
}

function canSpareAMoment(world: World, agent: number): boolean {
  const { role, tactical, grenadeRest, combat, dodging, intent, squad: squads } = world.components;
  const squad = role.squad[agent];
  // A plugin's brain is told of a throw too, and may borrow the schedule that makes it.
  const listens = tactical.has[squad] || world.components.decision.has[agent];
  if (!listens || squads.sneaking[squad] || grenadeRest.has[squad] || dodging.has[agent]) return false;
  if (!isAvailable(world, agent) || intent.use[agent] !== NOBODY || isOffGuard(world, agent)) return false;
  if (seesTarget(world, agent) && combat.distance[agent] < world.tuning.threat.close) return false;
  return !isPlanning(world, squad);
}

/** Shot at in the open, it has time only for smoke. */
function isPinned(world: World, agent: number): boolean {
  const { senses, cover } = world.components;
  return world.run.tick[0] - senses.shotAtTick[agent] < world.ticks.threat.underFire && cover.since[agent] === 0;
}

/** Looks, by what the agent and its squad believe, for a throw that is worth a grenade. */
export function weighGrenades(world: World, agent: number): void {
  const { grenadePlan: plan, windingUp } = world.components;
  const now = world.run.tick[0];
  if (plan.has[agent] && !windingUp.has[agent] && now >= plan.lapsesAt[agent]) dropPlan(world, agent);
  if ((((now / SQUAD_REVIEW_EVERY) | 0) + agent) % WEIGHS_EVERY !== 0 || !canSpareAMoment(world, agent)) return;
  for (let i = 0; i < REASONS.length; i++) {
    const { reason, kind, find } = REASONS[i];
    if (whyNoThrow(world, agent, kind) || (kind !== GrenadeCode.smoke && isPinned(world, agent))) continue;
    best.score = 0;
    find(world, agent);
    if (best.score === 0) continue;
    addComponent(world, agent, plan);
    plan.kind[agent] = kind;
    plan.reason[agent] = reason;
    plan.lapsesAt[agent] = now + LAPSES_AFTER;
    best.toward.write(plan.toward, agent);
    best.burst.write(plan.mark, agent);
    giveNews(world, agent);
    return;
  }
}
