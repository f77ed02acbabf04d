import { relax } from '../behaviour/tasks/task.ts';
import { Life, NO_PART, NOBODY, Source } from '../components/codes.ts';
import { entitiesWith, setLife } from '../components/membership.ts';
import { giveNews, signal } from '../components/signals.ts';
import { Spot } from '../components/spot.ts';
import type { World } from '../components/world.ts';
import { findRoom } from '../core/rooms.ts';
import { toTicks } from '../core/units.ts';
import { haltMind, think } from '../hfsm/index.ts';
import { becomeWary, forget, revealAttacker, shareFall, slotOf } from '../mechanics/beliefs.ts';
import { claimantOf, releaseClaims, setPatient } from '../mechanics/claims.ts';
import { forgetGun, noteLoss } from '../mechanics/dangers.ts';
import { comeDown, fallToGround } from '../mechanics/footing.ts';
import { isPresent } from '../mechanics/neighbours.ts';
import { endOrder } from '../mechanics/orders.ts';
import { emit, idOf, idOrNull } from '../mechanics/report.ts';

const spot = new Spot();

/** Takes the agent out of the fight: it lets go of everything, and forgets its enemies. */
function standDown(world: World, agent: number, life: number): void {
  const { part, beliefs, combat, ammo, intent, body } = world.components;
  if (world.components.posed.has[agent]) comeDown(world, agent);
  setLife(world, agent, life);
  if (world.components.climbing.has[agent]) fallToGround(world, agent);
  for (const hook of world.game.hooks.standDown) hook(world, agent);
  releaseClaims(world, agent);
  endOrder(world, agent);
  const helper = claimantOf(world, agent, agent);
  if (helper !== NOBODY) setPatient(world, helper, NOBODY);
  part.code[agent] = NO_PART;
  beliefs.count[agent] = 0;
  combat.target[agent] = NOBODY;
  ammo.reloadEndsAt[agent] = 0;
  intent.moveX[agent] = intent.moveZ[agent] = intent.shoot[agent] = 0;
  body.crouched[agent] = 0;
}

/** Takes the agent out of the level, and out of everyone's mind. */
export function withdraw(world: World, agent: number, life: number): void {
  haltMind(world.machines[agent], world.minds, world, agent);
  standDown(world, agent, life);
  relax(world, agent);
  for (const other of entitiesWith(world.components.standing)) forget(world, other, agent);
  for (const squad of entitiesWith(world.components.squad)) forgetGun(world, squad, agent);
}

export function knockDown(world: World, agent: number): void {
  const { tally, health, position } = world.components;
  noteLoss(world, agent);
  standDown(world, agent, Life.knocked);
  health.bleedsOutAt[agent] = world.run.tick[0] + toTicks(world.scene.bleedOutTime);
  tally.fell[agent] = 1;
  spot.read(position, agent).write(tally.fellAt, agent);
  if (!world.listening) return;
  const [by, at] = [idOrNull(world, health.woundedBy[agent]), spot.toPoint()];
  emit(world, { type: 'fall', agent: idOf(world, agent), by, room: findRoom(world.scene.rooms, at)?.name ?? null, at });
}

export function spreadNewsOfFall(world: World, fallen: number): void {
  const { beliefs, standing } = world.components;
  for (const witness of entitiesWith(standing)) {
    const slot = slotOf(world, witness, fallen);
    if (slot < 0 || beliefs.source[slot] !== Source.seen) continue;
    if (world.run.tick[0] - beliefs.tick[slot] <= world.ticks.memory.witnessed) shareFall(world, witness, fallen);
  }
}

function feelGraze(world: World, agent: number): void {
  const { senses } = world.components;
  senses.shotAtTick[agent] = senses.contactAt[agent] = world.run.tick[0];
  giveNews(world, agent);
  // A host may have removed the attacker in this same tick.
  if (isPresent(world, senses.grazedBy[agent])) revealAttacker(world, agent, senses.grazedBy[agent]);
  senses.grazedBy[agent] = NOBODY;
}

/** True if it falls. */
function feelWound(world: World, agent: number): boolean {
  const { health, weapon } = world.components;
  const flinch = Math.ceil(weapon.aimTime[agent] * world.tuning.aim.flinch);
  weapon.aimed[agent] = Math.max(0, weapon.aimed[agent] - flinch);
  becomeWary(world, agent);
  signal(world, agent, 'tookDamage');
  if (health.wound[agent] >= health.max[agent] * world.tuning.threat.heavyDamage) signal(world, agent, 'heavyDamage');
  health.wound[agent] = 0;
  const falls = health.points[agent] <= 0;
  if (falls) knockDown(world, agent);
  health.woundedBy[agent] = NOBODY;
  return falls;
}

/** Reacts to the blows of this tick, now that all of them have landed. */
export function resolveWounds(world: World, agents: readonly number[]): void {
  const { health, senses } = world.components;
  const now = world.run.tick[0];
  let fallen: number[] | null = null;
  for (let i = 0; i < agents.length; i++) {
    const agent = agents[i];
    if (
      health.life[agent] === Life.knocked &&
      now >= health.bleedsOutAt[agent] &&
      !world.components.hostVitals.has[agent]
    )
      standDown(world, agent, Life.dead);
    if (senses.grazedBy[agent] !== NOBODY) feelGraze(world, agent);
    if (!(health.wound[agent] > 0 && feelWound(world, agent))) continue;
    fallen ??= [];
    fallen.push(agent);
  }
  if (!fallen) return;
  for (const agent of fallen) {
    spreadNewsOfFall(world, agent);
    // Its state follows at once, so that no frame shows it fighting with no health.
    think(world.machines[agent], world.minds, world, agent);
  }
}
