import type { AgentSpec, ResolvedScene } from '../core/definitions.ts';

export const REAL_UNITS = {
  maxHealth: 'health',
  damageFactor: 'times the weapon damage',
  runSpeed: 'm/s',
  walkSpeed: 'm/s',
  turnRate: 'degrees/s',
  coverPatience: 's in one cover',
  burstTime: 's',
  restTime: 's between bursts',
  aimTime: 's to aim',
  goodRange: 'm',
};

/** What an agent's traits and kit come to in real units. Every effect of a trait but the stance is here. */
export function realValues(spec: AgentSpec, tuning: ResolvedScene['tuning']): Record<keyof typeof REAL_UNITS, number> {
  const { aggressiveness, agility, endurance } = spec;
  const { aggressiveness: bold, agility: nimble, endurance: tough } = tuning;
  const runSpeed = spec.speed * (nimble.speed + nimble.speedGain * agility);
  // A slow weapon has no burst to lengthen, so the bold hurry their shots instead.
  const slowAim = Math.max(0, bold.slowAim - bold.slowAimLoss * aggressiveness);
  return {
    maxHealth: spec.health * (tough.health + tough.healthGain * endurance),
    damageFactor: Math.max(0, tough.damage - tough.damageLoss * endurance),
    runSpeed,
    walkSpeed: runSpeed * nimble.walk,
    turnRate: nimble.turnRate + nimble.turnGain * agility,
    coverPatience: nimble.patience + nimble.patienceGain * (1 - agility) * (1 - agility),
    burstTime: bold.burst + bold.burstGain * aggressiveness,
    restTime: Math.max(0, bold.rest - bold.restLoss * aggressiveness),
    aimTime: spec.weapon.aimTime * (spec.weapon.shotsPerSecond < 1 ? slowAim : 1),
    goodRange: spec.weapon.range * Math.max(0, bold.goodRange - bold.goodRangeLoss * aggressiveness),
  };
}
