import { giveNews } from '../components/signals.ts';
import { type AgentSpec, STATIONS, TRAITS } from '../core/definitions.ts';
import { cosineOf } from '../core/turning.ts';
import { TICK_SECONDS, TICKS_PER_SECOND, toTicks } from '../core/units.ts';
import { specOf } from '../mechanics/report.ts';
import { realValues } from '../mechanics/traits.ts';
import type { World } from './world.ts';

const RADIANS_PER_DEGREE = Math.PI / 180;

/** Of half an angle in degrees, to four places. */
const cosineOfHalf = (degrees: number): number => Math.round(cosineOf(degrees / 2) * 10_000) / 10_000;

function equipBody(world: World, agent: number, real: ReturnType<typeof realValues>, isNew: boolean): void {
  const { health, body } = world.components;
  if (health.max[agent] !== real.maxHealth && (isNew || !world.components.hostVitals.has[agent])) {
    health.points[agent] = isNew ? real.maxHealth : (health.points[agent] / health.max[agent]) * real.maxHealth;
  }
  health.max[agent] = real.maxHealth;
  health.damageFactor[agent] = real.damageFactor;
  body.runStride[agent] = real.runSpeed * TICK_SECONDS;
  body.walkStride[agent] = real.walkSpeed * TICK_SECONDS;
  body.stealth[agent] = specOf(world, agent).stealth;
  // The sine and cosine of one tick's turn, from the tangent of half of it, which a short series gives.
  const half = (real.turnRate * RADIANS_PER_DEGREE * TICK_SECONDS) / 2;
  const tangent = half + (half * half * half) / 3;
  body.turnCos[agent] = (1 - tangent * tangent) / (1 + tangent * tangent);
  body.turnSin[agent] = (2 * tangent) / (1 + tangent * tangent);
}

function equipWeapon(world: World, agent: number, real: ReturnType<typeof realValues>, before: AgentSpec | null): void {
  const { weapon, ammo } = world.components;
  const spec = specOf(world, agent);
  weapon.damage[agent] = spec.weapon.damage;
  weapon.interval[agent] = TICKS_PER_SECOND / spec.weapon.shotsPerSecond;
  weapon.spread[agent] = spec.weapon.spread * RADIANS_PER_DEGREE;
  weapon.range[agent] = spec.weapon.range;
  weapon.goodRange[agent] = real.goodRange;
  weapon.loudness[agent] = Math.round(spec.weapon.loudness);
  weapon.aimTime[agent] = toTicks(real.aimTime);
  weapon.reloadTime[agent] = Math.max(1, toTicks(spec.weapon.reloadTime));
  weapon.burstTime[agent] = toTicks(real.burstTime);
  weapon.restTime[agent] = toTicks(real.restTime);
  ammo.loaded[agent] = Math.max(0, ammo.loaded[agent] + spec.weapon.magazine - ammo.magazine[agent]);
  ammo.magazine[agent] = spec.weapon.magazine;
  const issued = spec.magazines * spec.weapon.magazine - (before ? before.magazines * before.weapon.magazine : 0);
  ammo.spare[agent] = Math.max(0, ammo.spare[agent] + issued);
}

function equipSenses(world: World, agent: number): void {
  const { senses } = world.components;
  const spec = specOf(world, agent);
  senses.range[agent] = spec.sightRange;
  senses.cosAtEase[agent] = cosineOfHalf(spec.fieldOfView);
  senses.cosWary[agent] = cosineOfHalf(spec.waryFieldOfView);
  senses.hearing[agent] = spec.hearing;
  world.run.keenestHearing[0] = Math.max(world.run.keenestHearing[0], spec.hearing);
  senses.noticing[agent] = spec.noticing;
  senses.memory[agent] = toTicks(spec.memory);
  senses.reactionTime[agent] = toTicks(spec.reactionTime);
}

/** Writes the agent's traits and kit into its components. What it has used up of them stays used up. */
export function equip(world: World, agent: number, before: AgentSpec | null): void {
  const { traits, role, cover } = world.components;
  const spec = specOf(world, agent);
  const real = realValues(spec, world.scene.tuning);
  for (const trait of TRAITS) traits[trait][agent] = spec[trait];
  role.station[agent] = STATIONS.indexOf(world.catalogue.roles[spec.tree].station);
  cover.patience[agent] = toTicks(real.coverPatience);
  equipBody(world, agent, real, !before);
  equipWeapon(world, agent, real, before);
  equipSenses(world, agent);
  giveNews(world, agent);
  for (const hook of world.game.hooks.equip) hook(world, agent, before);
}
