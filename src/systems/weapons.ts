import { Bullet } from '../components/bullet.ts';
import { NOBODY, Stance, Trigger } from '../components/codes.ts';
import { Spot } from '../components/spot.ts';
import type { World } from '../components/world.ts';
import { isClear } from '../level/sight.ts';
import { startReload } from '../mechanics/arms.ts';
import { aimAt, scatter, trace } from '../mechanics/ballistics.ts';
import { readBelievedEye } from '../mechanics/beliefs.ts';
import { isArmouredGlassBetween } from '../mechanics/glass.ts';
import { Blow, harm } from '../mechanics/harm.ts';
import { findInLine } from '../mechanics/line-of-fire.ts';
import { makeNoise, Sound } from '../mechanics/noise.ts';
import { readEye } from '../mechanics/places.ts';
import { emit, idOf, idOrNull } from '../mechanics/report.ts';

/** The cosine of the angle within which a weapon is on its target. */
const ON_TARGET = 0.96;
/** Metres in a tick. */
const STANDSTILL = 0.03;
/** Ticks of aim lost in each tick of moving or turning with nothing in the sights. */
const AIM_LOST = 3;

/** The share of a slow weapon's interval that goes on working it, and so is no rest. */
const WORKING = 0.4;

/** Ticks within which shots are heard as one burst. */
const ONE_NOISE = 10;
/** Ticks: long enough for the agent to take stock once. */
const MASKED_FOR = 3;

const bullet = new Bullet();
const blow = new Blow('shot');
const waist = new Spot();

/** Fires `bullet`, which has been aimed. */
function discharge(world: World, agent: number, target: number, inView: boolean): void {
  const { weapon, tally } = world.components;
  const now = world.run.tick[0];
  scatter(world, agent, inView ? target : NOBODY, bullet);
  trace(world, agent, bullet);
  world.components.ammo.loaded[agent]--;
  // The fraction of a tick carries over, so any rate of fire comes out right on average.
  weapon.readyAt[agent] = (now - weapon.readyAt[agent] < 1 ? weapon.readyAt[agent] : now) + weapon.interval[agent];
  weapon.firedAt[agent] = now;
  tally.shots[agent]++;
  blow.amount = 0;
  if (bullet.interceptor >= 0) world.game.hooks.absorb[bullet.interceptor](world, bullet.struck, agent);
  else if (bullet.struck !== NOBODY) {
    blow.amount = weapon.damage[agent];
    harm(world, bullet.struck, blow, agent);
    tally.hits[agent]++;
  } else if (bullet.obstacle >= 0) {
    for (const hook of world.game.hooks.shotAtObstacle) hook(world, bullet.obstacle, agent);
  }
  if (!world.listening) return;
  emit(world, {
    type: 'shot',
    agent: idOf(world, agent),
    target: idOrNull(world, target),
    struck: idOrNull(world, bullet.struck),
    from: bullet.from.toPoint(),
    to: bullet.to.toPoint(),
    damage: blow.amount,
    shielded: bullet.interceptor >= 0,
  });
}

function isOnTarget(world: World, agent: number, slot: number): boolean {
  const { beliefs, position, body } = world.components;
  const dx = beliefs.x[slot] - position.x[agent];
  const dz = beliefs.z[slot] - position.z[agent];
  return dx * body.faceX[agent] + dz * body.faceZ[agent] >= ON_TARGET * Math.sqrt(dx * dx + dz * dz);
}

/** Aim builds on a target, and on a spot that is covered from a standstill: whoever waits at a corner fires first. */
function steadyAim(world: World, agent: number): boolean {
  const { weapon, combat, body } = world.components;
  const slot = combat.slot[agent];
  const hasMark =
    combat.target[agent] !== NOBODY &&
    (world.components.beliefs.visible[slot] !== 0 || world.components.intent.trigger[agent] === Trigger.suppress) &&
    isOnTarget(world, agent, slot);
  const still = body.stride[agent] < STANDSTILL && !body.turning[agent];
  const aimed = hasMark || still ? weapon.aimed[agent] + 1 : weapon.aimed[agent] - AIM_LOST;
  weapon.aimed[agent] = Math.max(0, Math.min(aimed, weapon.aimTime[agent] + 1));
  return hasMark && world.components.intent.trigger[agent] !== Trigger.ready && aimed > weapon.aimTime[agent];
}

/** A drilled agent with the nerve for it takes no rest while its target stands in the open. */
function keepsFiring(world: World, agent: number): boolean {
  const { tactical, role, health, combat, position } = world.components;
  if (!tactical.has[role.squad[agent]]) return false;
  const shaken = combat.stance[agent] === Stance.flee || combat.stance[agent] === Stance.defend;
  if (shaken && health.points[agent] < health.max[agent] * world.tuning.threat.lowHealth) return false;
  waist.read(position, combat.target[agent]).y += world.tuning.fire.exposedAt;
  return isClear(world.level, world.doorways.open, bullet.from, waist);
}

/** Fires in bursts whose length and rest come from aggressiveness. */
function pullTrigger(world: World, agent: number): void {
  const { weapon, combat, ammo } = world.components;
  const now = world.run.tick[0];
  if (!steadyAim(world, agent) || now < weapon.readyAt[agent] || now < world.components.senses.reactsAt[agent]) return;
  const slot = combat.slot[agent];
  const inView = world.components.beliefs.visible[slot] !== 0;
  if (ammo.loaded[agent] === 0 || ammo.reloadEndsAt[agent] !== 0) return;
  if (inView) {
    // It looks only in every other tick, and the target may have gone since.
    if (!aimAt(world, agent, combat.target[agent], bullet)) return;
  } else {
    readEye(world, agent, bullet.from);
    readBelievedEye(world, slot, bullet.to).y -= 0.3;
  }
  if (isArmouredGlassBetween(world, bullet.from, bullet.to)) return;
  if (findInLine(world, agent, bullet.from, bullet.to) !== NOBODY) {
    weapon.maskedUntil[agent] = now + MASKED_FOR;
    return;
  }
  weapon.maskedUntil[agent] = 0;
  if (now > weapon.burstEndsAt[agent]) weapon.burstEndsAt[agent] = now + weapon.burstTime[agent];
  discharge(world, agent, combat.target[agent], inView);
  if (weapon.readyAt[agent] <= weapon.burstEndsAt[agent]) return;
  weapon.bursts[agent]++;
  weapon.burstEndsAt[agent] = now;
  if (world.components.intent.trigger[agent] === Trigger.sustained || (inView && keepsFiring(world, agent))) return;
  weapon.readyAt[agent] = Math.max(
    weapon.readyAt[agent],
    now + weapon.restTime[agent] + Math.max(Math.min(weapon.interval[agent], 4), WORKING * weapon.interval[agent]),
  );
}

/** The shot that a command asked of an external agent. */
function fireOnCommand(world: World, agent: number): void {
  const { intent, ammo } = world.components;
  intent.shoot[agent] = 0;
  if (ammo.loaded[agent] === 0) startReload(world, agent);
  if (
    ammo.loaded[agent] === 0 ||
    ammo.reloadEndsAt[agent] !== 0 ||
    world.run.tick[0] < world.components.weapon.readyAt[agent]
  )
    return;
  const target = intent.aimAt[agent];
  if (target !== NOBODY) aimAt(world, agent, target, bullet);
  else {
    readEye(world, agent, bullet.from);
    bullet.to.x = intent.aimX[agent];
    bullet.to.y = intent.aimY[agent];
    bullet.to.z = intent.aimZ[agent];
  }
  discharge(world, agent, target, true);
}

function finishReload(world: World, agent: number): void {
  const { ammo } = world.components;
  const rounds = Math.min(ammo.spare[agent], ammo.magazine[agent] - ammo.loaded[agent]);
  ammo.loaded[agent] += rounds;
  ammo.spare[agent] -= rounds;
  ammo.reloadEndsAt[agent] = 0;
}

export function fireWeapons(world: World, agents: readonly number[]): void {
  const { intent, ammo, weapon } = world.components;
  const now = world.run.tick[0];
  let anyShot = false;
  for (let i = 0; i < agents.length; i++) {
    const agent = agents[i];
    if (ammo.reloadEndsAt[agent] !== 0 && ammo.reloadEndsAt[agent] <= now) finishReload(world, agent);
    if (intent.shoot[agent]) fireOnCommand(world, agent);
    else if (intent.trigger[agent] !== Trigger.hold) pullTrigger(world, agent);
    else if (weapon.aimed[agent] > 0) weapon.aimed[agent]--;
    anyShot ||= weapon.firedAt[agent] === now;
  }
  // Shots are heard once all have been fired, so that nobody learns anything by coming later in the list.
  for (let i = 0; anyShot && i < agents.length; i++) {
    const agent = agents[i];
    if (weapon.firedAt[agent] !== now || now < weapon.heardUntil[agent]) continue;
    weapon.heardUntil[agent] = now + ONE_NOISE;
    makeNoise(world, agent, weapon.loudness[agent], Sound.violent);
  }
}
