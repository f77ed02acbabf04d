import { BELIEF_SLOTS, NOBODY } from '../components/codes.ts';
import type { World } from '../components/world.ts';
import { SHIELD_HALF_WIDTH } from './ballistics.ts';
import { isStanding, memberOf } from './squads.ts';

// What each consideration is worth, in metres of distance.
const IN_VIEW = 60;
const PER_TICK_OF_AGE = 0.1;
const STICKING = 3;
const OUT_OF_RANGE = 40;
const PER_HEALTH_POINT = 0.35;
/** The heaviest gun goes first, not least because a hit spoils its slow aim. */
const PER_POINT_OF_DAMAGE = 0.3;
const BEHIND_SHIELD = 35;
const PER_MATE_ON_IT = 2;
/** Offsets the costs of health and shields, so that an enemy in view still beats a hidden one. */
const JUDGED_IN_VIEW = 40;
/** An enemy this near comes before any other. */
const AT_ITS_THROAT = 2.3;

/** Whether the enemy in `slot`, which must be in view, has its shield toward the agent. */
export function isShieldedFrom(world: World, agent: number, slot: number): boolean {
  const { beliefs, position, body } = world;
  const enemy = beliefs.who[slot];
  if (!world.shield.raised[enemy]) return false;
  const dx = position.x[agent] - beliefs.x[slot];
  const dz = position.z[agent] - beliefs.z[slot];
  const ahead = dx * body.faceX[enemy] + dz * body.faceZ[enemy];
  return ahead > 0 && ahead * ahead > 0.45 * (dx * dx + dz * dz);
}

/** Whether a shield in view, the enemy's own or a comrade's, covers the enemy in `slot`. */
function isBehindAShield(world: World, agent: number, slot: number): boolean {
  const { beliefs, position } = world;
  const dx = beliefs.x[slot] - position.x[agent];
  const dz = beliefs.z[slot] - position.z[agent];
  const squared = dx * dx + dz * dz;
  for (let other = agent * BELIEF_SLOTS; other < agent * BELIEF_SLOTS + beliefs.count[agent]; other++) {
    if (!world.shield.raised[beliefs.who[other]] || !beliefs.visible[other] || !isShieldedFrom(world, agent, other))
      continue;
    const offsetX = beliefs.x[other] - position.x[agent];
    const offsetZ = beliefs.z[other] - position.z[agent];
    const along = offsetX * dx + offsetZ * dz;
    const across = offsetX * dz - offsetZ * dx;
    if (along > 0 && along <= squared && across * across < SHIELD_HALF_WIDTH * SHIELD_HALF_WIDTH * squared) return true;
  }
  return false;
}

function matesAimingAt(world: World, agent: number, enemy: number): number {
  const squad = world.role.squad[agent];
  let count = 0;
  for (let i = 0; i < world.squad.size[squad]; i++) {
    const mate = memberOf(world, squad, i);
    if (mate !== agent && world.combat.target[mate] === enemy && isStanding(world, mate)) count++;
  }
  return count;
}

/**
 * Takes the nearest known enemy, those in view first. With `judgement` it also weighs wounds, guns, shields and what its
 * squadmates are firing at.
 */
export function chooseTarget(world: World, agent: number, judgement: boolean): void {
  const { beliefs, combat, position, weapon } = world;
  const first = agent * BELIEF_SLOTS;
  const count = beliefs.count[agent];
  let best = -1;
  let bestCost = Number.MAX_VALUE;
  for (let slot = first; slot < first + count; slot++) {
    if (beliefs.awareness[slot] < 1) continue;
    const enemy = beliefs.who[slot];
    const dx = beliefs.x[slot] - position.x[agent];
    const dy = beliefs.y[slot] - position.y[agent];
    const dz = beliefs.z[slot] - position.z[agent];
    const distance = Math.sqrt(dx * dx + dy * dy + dz * dz);
    let cost = enemy === combat.target[agent] ? distance - STICKING : distance;
    if (!beliefs.visible[slot]) {
      cost += IN_VIEW + 3 * Math.abs(dy) + (world.run.tick[0] - beliefs.tick[slot]) * PER_TICK_OF_AGE;
    } else if (judgement && count > 1) {
      cost +=
        world.health.points[enemy] * PER_HEALTH_POINT -
        weapon.damage[enemy] * PER_POINT_OF_DAMAGE -
        JUDGED_IN_VIEW -
        matesAimingAt(world, agent, enemy) * PER_MATE_ON_IT;
      if (distance > weapon.range[agent]) cost += OUT_OF_RANGE;
      if (distance < AT_ITS_THROAT) cost -= 2 * BEHIND_SHIELD;
      if (isBehindAShield(world, agent, slot)) cost += BEHIND_SHIELD;
    }
    if (cost < bestCost) {
      best = slot;
      bestCost = cost;
    }
  }
  const target = best < 0 ? NOBODY : beliefs.who[best];
  // Swinging from one enemy in view to another spoils the aim.
  if (target !== combat.target[agent] && world.run.tick[0] - weapon.firedAt[agent] < weapon.aimTime[agent])
    weapon.aimed[agent] >>= 1;
  combat.target[agent] = target;
  combat.slot[agent] = best;
  if (best >= 0) measureTarget(world, agent);
}

export function measureTarget({ beliefs, combat, position }: World, agent: number): void {
  const slot = combat.slot[agent];
  const dx = beliefs.x[slot] - position.x[agent];
  const dy = beliefs.y[slot] - position.y[agent];
  const dz = beliefs.z[slot] - position.z[agent];
  combat.distance[agent] = Math.sqrt(dx * dx + dy * dy + dz * dz);
}
