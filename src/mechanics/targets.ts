import { BELIEF_SLOTS, NOBODY } from '../components/codes.ts';
import type { World } from '../components/world.ts';
import { isStanding, memberOf } from './squads.ts';

// What each consideration is worth, in metres of distance.
const PER_TICK_OF_AGE = 0.1;
/** More than health and the like can cost, for one that can be fired on and again for one at its throat. */
const OUTRANKS = 1e9;
/** Offsets the cost of health and the like, so that one in view but out of range can still beat a hidden one. */
const JUDGED_IN_VIEW = 40;

function matesAimingAt(world: World, agent: number, enemy: number): number {
  const squad = world.components.role.squad[agent];
  let count = 0;
  for (let i = 0; i < world.components.squad.size[squad]; i++) {
    const mate = memberOf(world, squad, i);
    if (mate !== agent && world.components.combat.target[mate] === enemy && isStanding(world, mate)) count++;
  }
  return count;
}

/**
 * Takes the nearest known enemy, those in view first. With `judgement` it also weighs wounds, guns and what its
 * squadmates are firing at.
 */
export function chooseTarget(world: World, agent: number, judgement: boolean): void {
  const { beliefs, combat, position, weapon } = world.components;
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
    let cost = enemy === combat.target[agent] ? distance - world.tuning.targets.sticking : distance;
    if (!beliefs.visible[slot]) {
      cost +=
        world.tuning.targets.outOfSight + 3 * Math.abs(dy) + (world.run.tick[0] - beliefs.tick[slot]) * PER_TICK_OF_AGE;
    } else if (judgement && count > 1) {
      cost +=
        world.components.health.points[enemy] * world.tuning.targets.perHealth -
        weapon.damage[enemy] * world.tuning.targets.perDamage -
        JUDGED_IN_VIEW -
        matesAimingAt(world, agent, enemy) * world.tuning.targets.perMate;
      cost += distance > weapon.range[agent] ? world.tuning.targets.outOfRange : -OUTRANKS;
      if (distance < world.tuning.targets.atItsThroat) cost -= OUTRANKS;
      const { targetCost } = world.game.hooks;
      for (let i = 0; i < targetCost.length; i++) cost += targetCost[i](world, agent, slot);
    }
    if (cost < bestCost) {
      best = slot;
      bestCost = cost;
    }
  }
  aimAtSlot(world, agent, best);
}

/** Makes the enemy in `slot` the agent's target; with -1 it has none. */
export function aimAtSlot(world: World, agent: number, slot: number): void {
  const { beliefs, combat, weapon } = world.components;
  const target = slot < 0 ? NOBODY : beliefs.who[slot];
  // Swinging from one enemy in view to another spoils the aim.
  if (target !== combat.target[agent] && world.run.tick[0] - weapon.firedAt[agent] < weapon.aimTime[agent])
    weapon.aimed[agent] >>= 1;
  combat.target[agent] = target;
  combat.slot[agent] = slot;
  if (slot >= 0) measureTarget(world, agent);
}

export function measureTarget(world: World, agent: number): void {
  const { beliefs, combat, position } = world.components;
  const slot = combat.slot[agent];
  const dx = beliefs.x[slot] - position.x[agent];
  const dy = beliefs.y[slot] - position.y[agent];
  const dz = beliefs.z[slot] - position.z[agent];
  combat.distance[agent] = Math.sqrt(dx * dx + dy * dy + dz * dz);
}
