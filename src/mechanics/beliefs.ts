import { BELIEF_SLOTS, Life, NOBODY, RelationCode, Source } from '../components/codes.ts';
import { giveNews, signal } from '../components/signals.ts';
import { Spot } from '../components/spot.ts';
import type { World } from '../components/world.ts';
import { EYE_HEIGHT } from '../core/units.ts';
import type { Vec3 } from '../core/vec3.ts';
import { forgetGun } from './dangers.ts';
import { findOfTeams } from './neighbours.ts';
import { areHostile, teamsThatAre } from './relations.ts';
import { memberOf } from './squads.ts';

const here = new Spot();

export function slotOf(world: World, agent: number, enemy: number): number {
  const { who, count } = world.components.beliefs;
  const first = agent * BELIEF_SLOTS;
  for (let slot = first; slot < first + count[agent]; slot++) if (who[slot] === enemy) return slot;
  return -1;
}

/**
 * The slot for `enemy`, or -1 if it is no enemy. A full memory gives up its oldest belief, but never one about someone
 * in view: then -1 too.
 */
export function openBelief(world: World, agent: number, enemy: number): number {
  let slot = slotOf(world, agent, enemy);
  if (slot >= 0 || !areHostile(world, agent, enemy)) return slot;
  const { who, count, tick, awareness, visible, unaware } = world.components.beliefs;
  const first = agent * BELIEF_SLOTS;
  if (count[agent] < BELIEF_SLOTS) slot = first + count[agent]++;
  else {
    for (let other = first; other < first + BELIEF_SLOTS; other++) {
      if (visible[other] || who[other] === world.components.combat.target[agent]) continue;
      if (slot < 0 || tick[other] < tick[slot]) slot = other;
    }
    if (slot < 0) return -1;
  }
  who[slot] = enemy;
  awareness[slot] = 0;
  visible[slot] = 0;
  unaware[slot] = 0;
  return slot;
}

/** Notes where the enemy in `slot` is now. */
export function confirmBelief(world: World, slot: number, source: number): void {
  const { beliefs, position } = world.components;
  const enemy = beliefs.who[slot];
  beliefs.x[slot] = position.x[enemy];
  beliefs.y[slot] = position.y[enemy];
  beliefs.z[slot] = position.z[enemy];
  beliefs.polygon[slot] = position.polygon[enemy];
  beliefs.tick[slot] = world.run.tick[0];
  beliefs.source[slot] = source;
}

export function becomeWary(world: World, agent: number): void {
  const { senses } = world.components;
  senses.evidence[agent] = 1;
  giveNews(world, agent);
  if (senses.wary[agent]) return;
  const now = world.run.tick[0];
  senses.wary[agent] = 1;
  senses.surprisedUntil[agent] = now + senses.reactionTime[agent] + world.ticks.surprise.lasts;
  senses.reportsAt[agent] = now + world.ticks.surprise.firstReport;
}

export function isOffGuard(world: World, agent: number): boolean {
  return !world.components.senses.wary[agent] || world.run.tick[0] < world.components.senses.surprisedUntil[agent];
}

export function recognise(world: World, agent: number, slot: number): void {
  if (world.components.beliefs.awareness[slot] >= 1) return;
  world.components.beliefs.awareness[slot] = 1;
  if (world.components.combat.target[agent] === NOBODY) {
    world.components.senses.reactsAt[agent] = world.run.tick[0] + world.components.senses.reactionTime[agent];
  }
  becomeWary(world, agent);
  signal(world, agent, 'newEnemy');
}

/** `enemy` has given itself away to `agent`, by a shot or a blow. */
export function reveal(world: World, agent: number, enemy: number): void {
  const slot = openBelief(world, agent, enemy);
  if (slot < 0) return;
  if (!world.components.beliefs.visible[slot]) confirmBelief(world, slot, Source.heard);
  recognise(world, agent, slot);
}

/** `enemy` has shot or struck at `agent`, so it is no longer at ease, however it looked when last seen. */
export function revealAttacker(world: World, agent: number, enemy: number): void {
  reveal(world, agent, enemy);
  const slot = slotOf(world, agent, enemy);
  if (slot >= 0) world.components.beliefs.unaware[slot] = 0;
}

/** Gives the agent somewhere to look into. */
export function suspect(world: World, agent: number, where: Spot): void {
  const { senses } = world.components;
  const dx = senses.clue.x[agent] - where.x;
  const dz = senses.clue.z[agent] - where.z;
  const now = world.run.tick[0];
  // More of the same from the same place is no news, and must not restart the search for it.
  if (now >= senses.suspiciousUntil[agent] || dx * dx + dz * dz > 64) {
    signal(world, agent, 'heardNoise');
    where.write(senses.clue, agent);
  }
  senses.suspiciousUntil[agent] = now + world.ticks.memory.suspicion;
}

export function dropBelief(world: World, agent: number, slot: number): void {
  const { beliefs, combat } = world.components;
  if (beliefs.who[slot] === combat.target[agent]) {
    combat.target[agent] = NOBODY;
    signal(world, agent, 'lostEnemy');
  }
  const last = agent * BELIEF_SLOTS + --beliefs.count[agent];
  if (combat.slot[agent] === last) combat.slot[agent] = slot;
  beliefs.who[slot] = beliefs.who[last];
  beliefs.awareness[slot] = beliefs.awareness[last];
  beliefs.visible[slot] = beliefs.visible[last];
  copyReport(world, last, slot);
  beliefs.source[slot] = beliefs.source[last];
}

function copyReport(world: World, from: number, to: number): void {
  const { beliefs } = world.components;
  beliefs.x[to] = beliefs.x[from];
  beliefs.y[to] = beliefs.y[from];
  beliefs.z[to] = beliefs.z[from];
  beliefs.polygon[to] = beliefs.polygon[from];
  beliefs.tick[to] = beliefs.tick[from];
  beliefs.unaware[to] = beliefs.unaware[from];
}

export function forget(world: World, agent: number, enemy: number): void {
  const slot = slotOf(world, agent, enemy);
  if (slot >= 0) dropBelief(world, agent, slot);
}

/** Lists in `world.grid.found` those who hear the agent's callouts: its squad by radio, and allies in earshot. */
function findHearers(world: World, agent: number): number {
  const { role } = world.components;
  const { grid } = world;
  const squad = role.squad[agent];
  const allies = teamsThatAre(world, RelationCode.allied, role.team[agent]);
  const near = findOfTeams(world, here.read(world.components.position, agent), world.tuning.callouts.earshot, allies);
  let count = 0;
  for (let i = 0; i < near; i++) {
    const other = grid.found[i];
    if (role.squad[other] !== squad) grid.found[count++] = other;
  }
  for (let i = 0; i < world.components.squad.size[squad]; i++) grid.found[count++] = memberOf(world, squad, i);
  return count;
}

/** Calls out every enemy that the agent can see. */
export function shareSightings(world: World, agent: number): void {
  const { beliefs, health } = world.components;
  const { grid } = world;
  const first = agent * BELIEF_SLOTS;
  const count = findHearers(world, agent);
  for (let i = 0; i < count; i++) {
    const mate = grid.found[i];
    if (mate === agent || health.life[mate] !== Life.standing) continue;
    for (let slot = first; slot < first + beliefs.count[agent]; slot++) {
      if (!beliefs.visible[slot] || beliefs.awareness[slot] < 1) continue;
      const theirs = openBelief(world, mate, beliefs.who[slot]);
      if (theirs < 0) continue;
      if (!beliefs.visible[theirs]) {
        copyReport(world, slot, theirs);
        beliefs.source[theirs] = Source.told;
      }
      recognise(world, mate, theirs);
    }
  }
}

/** Calls out that `enemy` is out of the fight. */
export function shareFall(world: World, witness: number, enemy: number): void {
  const count = findHearers(world, witness);
  for (let i = 0; i < count; i++) {
    world.components.combat.wonAt[world.grid.found[i]] = world.run.tick[0];
    forget(world, world.grid.found[i], enemy);
    forgetGun(world, world.components.role.squad[world.grid.found[i]], enemy);
  }
}

export function seesTarget(world: World, agent: number): boolean {
  const { combat, beliefs } = world.components;
  return combat.target[agent] !== NOBODY && beliefs.visible[combat.slot[agent]] !== 0;
}

export function countInView(world: World, agent: number): number {
  const { beliefs } = world.components;
  let count = 0;
  for (let slot = agent * BELIEF_SLOTS; slot < agent * BELIEF_SLOTS + beliefs.count[agent]; slot++) {
    if (beliefs.visible[slot] && beliefs.awareness[slot] >= 1) count++;
  }
  return count;
}

/** Where the enemy in `slot` would have its eyes, standing where it is believed to be. */
export function readBelievedEye(world: World, slot: number, out: Vec3): Vec3 {
  const { beliefs } = world.components;
  out.x = beliefs.x[slot];
  out.y = beliefs.y[slot] + EYE_HEIGHT;
  out.z = beliefs.z[slot];
  return out;
}
