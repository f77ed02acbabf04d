// What a squad has learnt the hard way: where armed enemies have been holding out, and where it has lost people.

import { ANY_DISTANCE, BELIEF_SLOTS, GUN_SLOTS, LOSS_SLOTS, NOBODY } from '../components/codes.ts';
import { SQUAD_REVIEW_EVERY } from '../components/phases.ts';
import { Spot } from '../components/spot.ts';
import type { World } from '../components/world.ts';
import { CROUCHED_EYE_HEIGHT, EYE_HEIGHT, toTicks } from '../core/units.ts';
import { Vec3 } from '../core/vec3.ts';
import type { Hazards } from '../level/hazards.ts';
import { headingBetween, isWithin, readEye, TOWARD } from './places.ts';
import { isStanding, memberOf } from './squads.ts';
import { isViewClear } from './view.ts';

/** One who is seen stunned or at work is taken to stay so for this long. */
const OCCUPIED_FOR = toTicks(1);

const head = new Vec3();
const eye = new Vec3();
const spot = new Spot();

function dropGun({ components: { guns } }: World, squad: number, slot: number): void {
  const last = squad * GUN_SLOTS + --guns.count[squad];
  spot.read(guns.place, last).write(guns.place, slot);
  spot.read(guns.anchor, last).write(guns.anchor, slot);
  guns.who[slot] = guns.who[last];
  guns.health[slot] = guns.health[last];
  guns.crouched[slot] = guns.crouched[last];
  guns.faceX[slot] = guns.faceX[last];
  guns.faceZ[slot] = guns.faceZ[last];
  guns.readyAt[slot] = guns.readyAt[last];
  guns.openUntil[slot] = guns.openUntil[last];
  guns.tick[slot] = guns.tick[last];
  guns.since[slot] = guns.since[last];
}

function slotOfGun({ components: { guns } }: World, squad: number, enemy: number): number {
  for (let slot = squad * GUN_SLOTS; slot < squad * GUN_SLOTS + guns.count[squad]; slot++) {
    if (guns.who[slot] === enemy) return slot;
  }
  return -1;
}

export function forgetGun(world: World, squad: number, enemy: number): void {
  const slot = slotOfGun(world, squad, enemy);
  if (slot >= 0) dropGun(world, squad, slot);
}

/** A reload, a bolt being worked, a stun and busy hands all show. */
function readinessOf({ components: { weapon, ammo, stunned, intent }, run }: World, enemy: number): number {
  const isOccupied = stunned.has[enemy] || intent.use[enemy] !== NOBODY;
  return Math.max(weapon.readyAt[enemy] | 0, ammo.reloadEndsAt[enemy], isOccupied ? run.tick[0] + OCCUPIED_FOR : 0);
}

function noteLooks(world: World, slot: number, enemy: number): void {
  const { guns, health, body } = world.components;
  const { openUntil } = world.game.hooks;
  guns.readyAt[slot] = readinessOf(world, enemy);
  guns.openUntil[slot] = 0;
  for (let i = 0; i < openUntil.length; i++)
    guns.openUntil[slot] = Math.max(guns.openUntil[slot], openUntil[i](world, enemy));
  guns.health[slot] = health.points[enemy] / health.max[enemy];
  guns.crouched[slot] = body.crouched[enemy];
  guns.faceX[slot] = body.faceX[enemy];
  guns.faceZ[slot] = body.faceZ[enemy];
}

/** Adds to its squad's memory what the agent has just learnt of enemies who are ready for a fight. */
export function reportGuns(world: World, agent: number): void {
  const { guns, beliefs, role } = world.components;
  const squad = role.squad[agent];
  for (let belief = agent * BELIEF_SLOTS; belief < agent * BELIEF_SLOTS + beliefs.count[agent]; belief++) {
    if (world.run.tick[0] - beliefs.tick[belief] > SQUAD_REVIEW_EVERY) continue;
    if (beliefs.awareness[belief] < 1 || beliefs.unaware[belief]) continue;
    let slot = slotOfGun(world, squad, beliefs.who[belief]);
    const known = slot >= 0;
    if (!known && guns.count[squad] === GUN_SLOTS) continue;
    if (!known) slot = squad * GUN_SLOTS + guns.count[squad]++;
    if (beliefs.visible[belief]) noteLooks(world, slot, beliefs.who[belief]);
    else if (!known) guns.health[slot] = guns.crouched[slot] = guns.readyAt[slot] = 0;
    if (known && beliefs.tick[belief] <= guns.tick[slot]) continue;
    spot.read(beliefs, belief).write(guns.place, slot);
    if (!known || !isWithin(guns.anchor, slot, beliefs, belief, world.tuning.danger.samePlace)) {
      // Someone who is found standing quite still has been there for a while.
      const isSettled = beliefs.visible[belief] && world.components.body.sway[beliefs.who[belief]] <= 0;
      guns.since[slot] = beliefs.tick[belief] - (isSettled ? world.ticks.danger.dugInAfter : 0);
      spot.write(guns.anchor, slot);
    }
    guns.who[slot] = beliefs.who[belief];
    guns.tick[slot] = beliefs.tick[belief];
  }
}

/** It was known to keep to one place, and so is taken to be there still. */
export function isDugIn(world: World, slot: number): boolean {
  const { guns } = world.components;
  return guns.tick[slot] - guns.since[slot] >= world.ticks.danger.dugInAfter;
}

/** Whether the agent would see someone who crouched at this point. */
export function wouldSee(world: World, agent: number, feet: Vec3, range: number): boolean {
  const { body, senses } = world.components;
  readEye(world, agent, eye);
  const dx = feet.x - eye.x;
  const dz = feet.z - eye.z;
  const distance = Math.sqrt(dx * dx + dz * dz);
  if (distance > Math.min(range, senses.range[agent])) return false;
  const behind = dx * body.faceX[agent] + dz * body.faceZ[agent] < senses.cosWary[agent] * distance;
  if (behind && distance > world.tuning.senses.elbow) return false;
  head.copy(feet).y += CROUCHED_EYE_HEIGHT;
  return isViewClear(world, eye, head);
}

function isSeenEmpty(world: World, squad: number, slot: number): boolean {
  const { guns, squad: squads, stunned } = world.components;
  spot.read(guns.place, slot);
  for (let i = 0; i < squads.size[squad]; i++) {
    const member = memberOf(world, squad, i);
    if (!isStanding(world, member) || stunned.has[member]) continue;
    if (wouldSee(world, member, spot, ANY_DISTANCE)) return true;
  }
  return false;
}

/** Forgets the places that have grown old, and one in each review that is seen to be empty. */
export function ageGuns(world: World, squad: number): void {
  const { guns } = world.components;
  const { remembered, passing } = world.ticks.danger;
  const now = world.run.tick[0];
  const count = guns.count[squad];
  for (let i = count - 1; i >= 0; i--) {
    const slot = squad * GUN_SLOTS + i;
    const age = now - guns.tick[slot];
    const looked = age > world.ticks.callouts.every && ((now / SQUAD_REVIEW_EVERY) | 0) % count === i;
    if (age > (isDugIn(world, slot) ? remembered : passing) || (looked && isSeenEmpty(world, squad, slot))) {
      dropGun(world, squad, slot);
    }
  }
}

export function readGunEye({ components: { guns } }: World, slot: number, out: Vec3): Vec3 {
  out.x = guns.place.x[slot];
  out.y = guns.place.y[slot] + EYE_HEIGHT;
  out.z = guns.place.z[slot];
  return out;
}

/** The first slot from `from` on of an enemy dug in, or known within `age` ticks, that could see this head; or -1. */
export function findGun(world: World, squad: number, feet: Vec3, height: number, age: number, from = 0): number {
  const { guns } = world.components;
  head.copy(feet).y += height;
  for (let slot = Math.max(from, squad * GUN_SLOTS); slot < squad * GUN_SLOTS + guns.count[squad]; slot++) {
    if (world.run.tick[0] - guns.tick[slot] > age && !isDugIn(world, slot)) continue;
    if (isViewClear(world, head, readGunEye(world, slot, eye))) return slot;
  }
  return -1;
}

/** The squad's memory of an enemy that was within so many metres of the agent in the last `age` ticks; or -1. */
export function findGunNear(world: World, squad: number, agent: number, metres: number, age: number): number {
  const { guns, position } = world.components;
  for (let slot = squad * GUN_SLOTS; slot < squad * GUN_SLOTS + guns.count[squad]; slot++) {
    if (world.run.tick[0] - guns.tick[slot] <= age && isWithin(guns.place, slot, position, agent, metres)) return slot;
  }
  return -1;
}

/** Whether a straight move heads toward an enemy nearby that the squad knows of. */
export function headsForGun(world: World, squad: number, from: Vec3, to: Vec3): boolean {
  const { guns } = world.components;
  if (from.x === to.x && from.z === to.z) return false;
  headingBetween(from, to, head);
  for (let slot = squad * GUN_SLOTS; slot < squad * GUN_SLOTS + guns.count[squad]; slot++) {
    const dx = guns.place.x[slot] - from.x;
    const dz = guns.place.z[slot] - from.z;
    const distance = Math.sqrt(dx * dx + dz * dz);
    if (distance < world.tuning.threat.near && dx * head.x + dz * head.z > TOWARD * distance) return true;
  }
  return false;
}

/** How many enemies `findGun` could find. */
export function countGuns(world: World, squad: number, feet: Vec3, height: number, age: number): number {
  let count = 0;
  for (let slot = findGun(world, squad, feet, height, age); slot >= 0; count++) {
    slot = findGun(world, squad, feet, height, age, slot + 1);
  }
  return count;
}

/** The agent is about to fall. Its last word is where it was shot from. */
export function noteLoss(world: World, agent: number): void {
  const { losses, guns, combat, role, position } = world.components;
  const squad = role.squad[agent];
  reportGuns(world, agent);
  const gun = slotOfGun(world, squad, combat.target[agent]);
  if (gun >= 0) guns.since[gun] = Math.min(guns.since[gun], guns.tick[gun] - world.ticks.danger.dugInAfter);
  const slot = squad * LOSS_SLOTS + (losses.count[squad]++ % LOSS_SLOTS);
  spot.read(position, agent).write(losses.place, slot);
  losses.tick[slot] = losses.latest[squad] = world.run.tick[0];
}

/** Lists the places where the squad has lately lost someone, and that an enemy is still taken to cover. */
export function readKillZones(world: World, squad: number, out: Hazards): Hazards {
  const { losses, tactical } = world.components;
  out.count = 0;
  out.radius = world.tuning.danger.killZone;
  out.toll = world.tuning.danger.detour;
  for (let i = 0; tactical.has[squad] && i < Math.min(LOSS_SLOTS, losses.count[squad]); i++) {
    const slot = squad * LOSS_SLOTS + i;
    if (world.run.tick[0] - losses.tick[slot] > world.ticks.danger.remembered) continue;
    if (findGun(world, squad, spot.read(losses.place, slot), EYE_HEIGHT, 0) >= 0) out.add(spot);
  }
  return out;
}
