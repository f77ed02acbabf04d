import { NOBODY } from '../components/codes.ts';
import type { World } from '../components/world.ts';
import { isOffGuard } from './beliefs.ts';
import { goalOfAgent } from './goals.ts';
import { areNeutral } from './relations.ts';

/** Carries an amount of damage into `harm`, and the health lost out of it, with no number boxed on the way. */
export class Blow {
  amount = 0;
}

/** Takes health at once, but nobody falls before the health system runs: the blows of one tick all land. */
export function harm(world: World, victim: number, blow: Blow, by: number): void {
  const { health, tally } = world.components;
  const surprise = by !== NOBODY && isOffGuard(world, victim) ? world.tuning.surprise.damage : 1;
  const lost = Math.min(health.points[victim], blow.amount * health.damageFactor[victim] * surprise);
  health.points[victim] -= lost;
  health.wound[victim] += lost;
  if (lost > 0) health.woundedBy[victim] = by;
  tally.damageTaken[victim] += lost;
  tally.hitsTaken[victim]++;
  if (by !== NOBODY) tally.damageDealt[by] += lost;
  if (lost > 0 && (goalOfAgent(world, victim).bystands || (by !== NOBODY && areNeutral(world, by, victim)))) {
    tally.hurtAsBystander[victim] = 1;
    if (by !== NOBODY) tally.bystanderDamage[by] += lost;
  }
  blow.amount = lost;
}
