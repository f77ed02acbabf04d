import { NOBODY } from '../components/codes.ts';
import type { World } from '../components/world.ts';
import type { HitKind } from '../core/events.ts';
import { isOffGuard } from './beliefs.ts';
import { goalOfAgent } from './goals.ts';
import { areNeutral } from './relations.ts';
import { emit, idOf, idOrNull } from './report.ts';

/** Carries an amount of damage into `harm`, and the health lost out of it, with no number boxed on the way. */
export class Blow {
  amount = 0;
  readonly kind: HitKind;

  constructor(kind: HitKind = 'other') {
    this.kind = kind;
  }
}

/** The host decides what a hit does, so the amount is the blow's own, with neither endurance nor surprise. */
function reportHit(world: World, victim: number, { amount, kind }: Blow, by: number): void {
  world.components.tally.hitsTaken[victim]++;
  // If the host then knocks it down, the fall is by this attacker.
  world.components.health.woundedBy[victim] = by;
  if (world.listening)
    emit(world, { type: 'hit', agent: idOrNull(world, by), target: idOf(world, victim), amount, kind });
}

/** Takes health at once, but nobody falls before the health system runs: the blows of one tick all land. */
export function harm(world: World, victim: number, blow: Blow, by: number): void {
  const { health, tally } = world.components;
  if (world.components.hostVitals.has[victim]) {
    reportHit(world, victim, blow, by);
    return;
  }
  // A host has chosen its amount already.
  const surprise =
    by !== NOBODY && blow.kind !== 'command' && isOffGuard(world, victim) ? world.tuning.surprise.damage : 1;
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
