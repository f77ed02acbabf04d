import type { AgentSpec } from '../core/definitions.ts';

export const REAL_UNITS = {
  maxHealth: 'health',
  damageFactor: 'times the weapon damage',
  runSpeed: 'm/s',
  walkSpeed: 'm/s',
  turnRate: 'degrees/s',
  coverPatience: 's in one cover',
  burstTime: 's',
  restTime: 's between bursts',
  goodRange: 'm',
};

/** What an agent's traits and kit come to in real units. Every effect of a trait but the stance is here. */
export function realValues(spec: AgentSpec): Record<keyof typeof REAL_UNITS, number> {
  const { aggressiveness, agility, endurance } = spec;
  const runSpeed = spec.speed * (0.8 + 0.4 * agility);
  return {
    maxHealth: spec.health * (0.7 + 0.6 * endurance),
    damageFactor: 1.3 - 0.6 * endurance,
    runSpeed,
    walkSpeed: runSpeed * 0.4,
    turnRate: 300 + 400 * agility,
    coverPatience: 0.5 + 30 * (1 - agility) * (1 - agility),
    burstTime: 0.4 + 0.9 * aggressiveness,
    restTime: 1.1 - 0.8 * aggressiveness,
    goodRange: spec.weapon.range * (0.6 - 0.25 * aggressiveness),
  };
}
