import { NOBODY } from '../components/codes.ts';
import { signal } from '../components/signals.ts';
import type { World } from '../components/world.ts';

// Each team keeps its own claims, so that they tell it nothing about the enemy.
function cell(world: World, agent: number, entity: number): number {
  return world.role.team[agent] * world.entity.kind.length + entity;
}

export function claimantOf(world: World, agent: number, entity: number): number {
  return world.entity.claimant[cell(world, agent, entity)];
}

/** Whether no teammate of the agent has claimed the entity. */
export function isFreeFor(world: World, agent: number, entity: number): boolean {
  const claimant = claimantOf(world, agent, entity);
  return claimant === NOBODY || claimant === agent;
}

/** Swaps the agent's claim in `held` for one on `entity`, which may be nobody. */
function swapClaim(world: World, agent: number, held: Int32Array, entity: number): void {
  const { claimant } = world.entity;
  const old = held[agent];
  held[agent] = entity;
  // A door can be both an agent's job and the door that it is opening.
  const stillHeld = old === world.duty.job[agent] || old === world.duty.door[agent];
  if (old !== NOBODY && !stillHeld) claimant[cell(world, agent, old)] = NOBODY;
  if (entity !== NOBODY) claimant[cell(world, agent, entity)] = agent;
  world.senses.stale[agent] = 1;
}

export function setJob(world: World, agent: number, site: number): void {
  if (world.duty.job[agent] === site) return;
  swapClaim(world, agent, world.duty.job, site);
  signal(world, agent, 'newJob');
}

export function setPatient(world: World, agent: number, patient: number): void {
  if (world.duty.patient[agent] !== patient) swapClaim(world, agent, world.duty.patient, patient);
}

export function setDoorClaim(world: World, agent: number, door: number): void {
  if (world.duty.door[agent] !== door) swapClaim(world, agent, world.duty.door, door);
}

export function releaseCover({ cover, senses }: World, agent: number): void {
  if (cover.since[agent] > 0) senses.stale[agent] = 1;
  cover.point[agent] = -1;
  cover.since[agent] = 0;
  cover.flanked[agent] = 0;
}

export function releaseClaims(world: World, agent: number): void {
  setJob(world, agent, NOBODY);
  setPatient(world, agent, NOBODY);
  setDoorClaim(world, agent, NOBODY);
  releaseCover(world, agent);
  world.duty.lock[agent] = NOBODY;
}
