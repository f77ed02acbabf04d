import { NOBODY } from '../components/codes.ts';
import { giveNews, signal } from '../components/signals.ts';
import type { World } from '../components/world.ts';

// Each team keeps its own claims, so that they tell it nothing about the enemy.
function cell(world: World, agent: number, entity: number): number {
  return world.components.role.team[agent] * world.registry.capacity + entity;
}

export function claimantOf(world: World, agent: number, entity: number): number {
  return world.claims[cell(world, agent, entity)];
}

/** Whether no teammate of the agent has claimed the entity. */
export function isFreeFor(world: World, agent: number, entity: number): boolean {
  const claimant = claimantOf(world, agent, entity);
  return claimant === NOBODY || claimant === agent;
}

/** Swaps the agent's claim in `held` for one on `entity`, which may be nobody. */
function swapClaim(world: World, agent: number, held: Int32Array, entity: number): void {
  const { claims } = world;
  const old = held[agent];
  held[agent] = entity;
  // A thing can be both an agent's job and what it has its turn at.
  const stillHeld = old === world.components.duty.job[agent] || old === world.components.duty.turn[agent];
  if (old !== NOBODY && !stillHeld) claims[cell(world, agent, old)] = NOBODY;
  if (entity !== NOBODY) claims[cell(world, agent, entity)] = agent;
  giveNews(world, agent);
}

export function setJob(world: World, agent: number, site: number): void {
  if (world.components.duty.job[agent] === site) return;
  swapClaim(world, agent, world.components.duty.job, site);
  signal(world, agent, 'newJob');
}

export function setPatient(world: World, agent: number, patient: number): void {
  if (world.components.duty.patient[agent] !== patient) swapClaim(world, agent, world.components.duty.patient, patient);
}

export function takeTurn(world: World, agent: number, thing: number): void {
  if (world.components.duty.turn[agent] !== thing) swapClaim(world, agent, world.components.duty.turn, thing);
}

export function releaseCover(world: World, agent: number): void {
  const { cover } = world.components;
  if (cover.since[agent] > 0) giveNews(world, agent);
  cover.point[agent] = -1;
  cover.since[agent] = 0;
  cover.flanked[agent] = 0;
}

export function releaseClaims(world: World, agent: number): void {
  setJob(world, agent, NOBODY);
  setPatient(world, agent, NOBODY);
  takeTurn(world, agent, NOBODY);
  releaseCover(world, agent);
  world.components.duty.chore[agent] = NOBODY;
}

/** Whether the agent lacks what it takes, such as a key, to pass this door or to work this thing. */
export function isShutOut(world: World, agent: number, thing: number): boolean {
  const hooks = world.game.hooks.isShutOut;
  for (let i = 0; i < hooks.length; i++) if (hooks[i](world, agent, thing)) return true;
  return false;
}
