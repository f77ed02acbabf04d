// How one agent feels about firing, being fired on and moving, for the length of one choice.
import {
  GUN_SLOTS,
  isFleeing,
  isStanding,
  memberOf,
  squadFiredAt,
  TICK_SECONDS,
  type World,
} from '../../api/engine.ts';
import { wasFacing } from './foes.ts';
import { company } from './mates.ts';
import { bearsShield, isShieldUp } from './shields.ts';

/** The cosine within which a weapon is toward someone, and the ticks for which a sighting shows that. */
const AIMED_AT = 0.99;
const IN_VIEW = 5;

export const temper = {
  /** What a point of damage dealt counts for, and a point taken. */
  zeal: 0.5,
  caution: 0.5,
  /** Against leaving its spot at all, and for each metre. */
  toMove: 0.5,
  perMetre: 0.5,
  /** It is hiding, and has fired from one place for too long. */
  isRestless: false,
  flees: false,
  bearsShield: false,
  holdsShieldUp: false,
};

export const isCommitted = (world: World, agent: number): boolean => world.components.part.go[agent] === 1;

/** It has a round ready, and the heart to fire it. */
export function hasZeal(world: World, agent: number): boolean {
  const { ammo } = world.components;
  return ammo.loaded[agent] > 0 && ammo.reloadEndsAt[agent] === 0 && !isFleeing(world, agent);
}

/** A reload would lower a shield that others are firing from behind. */
export function isShelteringAnyone(world: World, agent: number): boolean {
  const { angle, role, senses, squad: squads } = world.components;
  const squad = role.squad[agent];
  if (!isShieldUp(world, agent) || world.run.tick[0] - senses.shotAtTick[agent] >= world.ticks.threat.underFire)
    return false;
  for (let i = 0; i < squads.size[squad]; i++) {
    const mate = memberOf(world, squad, i);
    if (isStanding(world, mate) && angle.sheltered[mate] && angle.fires[mate]) return true;
  }
  return false;
}

/** Since the fight began, or this agent began to weigh its steps, or its squad last fired. */
export function ticksOfStalemate(world: World, agent: number): number {
  const { angle, role, squad: squads } = world.components;
  const squad = role.squad[agent];
  const beganAt = Math.min(squads.fightingSince[squad], angle.choosingSince[agent]);
  return world.run.tick[0] - Math.max(beganAt, squadFiredAt(world, squad));
}

/** How many of the enemies in its squad's view have their weapons toward it. */
function countFacing(world: World, agent: number): number {
  const { guns, role } = world.components;
  const squad = role.squad[agent];
  let count = 0;
  for (let slot = squad * GUN_SLOTS; slot < squad * GUN_SLOTS + guns.count[squad]; slot++) {
    if (world.run.tick[0] - guns.tick[slot] > IN_VIEW || guns.health[slot] === 0) continue;
    if (wasFacing(world, slot, agent, AIMED_AT)) count++;
  }
  return count;
}

/** Needs `gatherMates` first. */
export function weighTemper(world: World, agent: number): void {
  const { health, traits, angle, weapon } = world.components;
  const rules = world.tuning.gunfight;
  const now = world.run.tick[0];
  temper.isRestless = !angle.fires[agent] && now - angle.standSince[agent] > world.components.cover.patience[agent];
  temper.flees = isFleeing(world, agent);
  temper.bearsShield = bearsShield(world, agent);
  temper.holdsShieldUp = isShelteringAnyone(world, agent);
  temper.zeal = hasZeal(world, agent) ? 1 : 0;
  if (weapon.readyAt[agent] - now > weapon.aimTime[agent]) temper.zeal *= rules.betweenShots;

  temper.caution = rules.caution * (1.5 - traits.aggressiveness[agent]);
  temper.caution *=
    1 + rules.wounded * (1 - traits.aggressiveness[agent]) * (1 - health.points[agent] / health.max[agent]);
  if (now - angle.hitAt[agent] < world.ticks.gunfight.singledOutFor) temper.caution *= rules.singledOut;
  else temper.caution *= (countFacing(world, agent) > 1 ? rules.faced : 1) / (1 + rules.sharing * company.exposed);
  if (now - world.components.combat.wonAt[agent] < world.ticks.gunfight.pressesFor) temper.caution *= rules.pressing;
  if (isShieldUp(world, agent)) temper.caution *= rules.behindShield;
  temper.caution *= 1 + (rules.apart * company.far) / (1 + company.near);
  temper.caution /= 1 + ticksOfStalemate(world, agent) / world.ticks.gunfight.restless;
  if (isCommitted(world, agent)) temper.caution *= rules.committed;

  const settled = Math.max(0, rules.settled - rules.settledLoss * traits.agility[agent]);
  temper.toMove = settled * (rules.moving + temper.zeal * rules.aiming * weapon.aimTime[agent] * TICK_SECONDS);
  temper.perMetre = settled * rules.travel;
}
