// The enemies that one agent weighs a spot against, as its squad last knew them.
import {
  AGENT_RADIUS,
  CROUCHED_EYE_HEIGHT,
  centimetresBetween,
  EYE_HEIGHT,
  GUN_SLOTS,
  isArmouredGlassBetween,
  isClearOf,
  isDugIn,
  NOBODY,
  reportGuns,
  Spot,
  SUSPECTS,
  TICKS_PER_SECOND,
  toTicks,
  Vec3,
  type World,
} from '../../api/engine.ts';
import { bearsShield, Shield } from './shields.ts';

/** Metres above and below the point of aim within which a shot meets a body, taking one posture with another. */
const HALF_HEIGHT = 0.6;
/** The cosine beyond which a foe has to turn before it fires, and how long a sighting shows which way it faces. */
const FACING = 0.85;
const FACING_HOLDS = toTicks(1);
/** A shield that will be back sooner than this is as good as up. */
const SOON = toTicks(0.3);

/** Its weapon fires single, heavy shots. */
export const isSlow = ({ components: { weapon } }: World, agent: number): boolean =>
  weapon.interval[agent] >= TICKS_PER_SECOND;

/** What a weapon can be expected to do. */
export class Firepower {
  perSecond = 0.5;
  spread = 0.5;
  range = 0.5;
  /** The damage a second that `across` last found. It is kept here, where it is not boxed. */
  expected = 0.5;

  read({ components: { weapon } }: World, agent: number): void {
    this.perSecond = (weapon.damage[agent] * TICKS_PER_SECOND) / weapon.interval[agent];
    this.spread = weapon.spread[agent];
    this.range = weapon.range[agent];
  }

  across({ distance }: Foe): this {
    const error = 1e-6 + this.spread * distance;
    const wide = Math.max(0, 1 - AGENT_RADIUS / error);
    const high = Math.max(0, 1 - HALF_HEIGHT / error);
    this.expected = distance < this.range ? (1 - wide * wide) * (1 - high * high) * this.perSecond : 0;
    return this;
  }
}

export class Foe {
  readonly feet = new Spot();
  readonly eye = new Vec3();
  readonly fire = new Firepower();
  readonly shield = new Shield();
  /** How much sooner than a whole enemy it would fall. */
  frailty = 0.5;
  who = NOBODY;
  /** From the spot that is being weighed. */
  distance = 0.5;

  measureFrom({ x, z }: Vec3): this {
    this.distance = Math.sqrt((x - this.feet.x) * (x - this.feet.x) + (z - this.feet.z) * (z - this.feet.z));
    return this;
  }
}

export const foes = Array.from({ length: GUN_SLOTS }, () => new Foe());

export function isWeighed(world: World, agent: number, slot: number): boolean {
  const { guns, position } = world.components;
  if (world.run.tick[0] - guns.tick[slot] > world.ticks.gunfight.recent && !isDugIn(world, slot)) return false;
  return centimetresBetween(position, agent, guns.place, slot) < 100 * world.tuning.gunfight.within;
}

/** Whether the enemy in this slot, as last seen, was turned toward the agent to within an angle with this cosine. */
export function wasFacing(world: World, slot: number, agent: number, leastCos: number): boolean {
  const { guns, position } = world.components;
  const dx = position.x[agent] - guns.place.x[slot];
  const dz = position.z[agent] - guns.place.z[slot];
  return dx * guns.faceX[slot] + dz * guns.faceZ[slot] >= leastCos * Math.sqrt(dx * dx + dz * dz);
}

/** Scales a foe's fire by what the squad last saw of it: a foe that cannot fire yet, or must turn first, is a chance. */
function weighReadiness(world: World, agent: number, slot: number, { fire, who }: Foe): void {
  const { guns } = world.components;
  const { unready, loaded, turnedAway } = world.tuning.gunfight;
  const now = world.run.tick[0];
  if (guns.readyAt[slot] - now > world.ticks.gunfight.opening) fire.perSecond *= unready;
  else if (isSlow(world, who)) fire.perSecond *= loaded;
  if (guns.health[slot] === 0 || now - guns.tick[slot] >= FACING_HOLDS) return;
  if (!wasFacing(world, slot, agent, FACING)) fire.perSecond *= turnedAway;
}

/** Fills `foes`, and counts them. */
export function gatherFoes(world: World, agent: number): number {
  const { guns, role } = world.components;
  const squad = role.squad[agent];
  const { frailty } = world.tuning.gunfight;
  let count = 0;
  reportGuns(world, agent);
  for (let slot = squad * GUN_SLOTS; slot < squad * GUN_SLOTS + guns.count[squad]; slot++) {
    if (!isWeighed(world, agent, slot)) continue;
    const foe = foes[count++];
    const who = guns.who[slot];
    const seen = guns.health[slot] > 0;
    foe.eye.copy(foe.feet.read(guns.place, slot)).y += guns.crouched[slot] ? CROUCHED_EYE_HEIGHT : EYE_HEIGHT;
    foe.who = who;
    foe.fire.read(world, who);
    weighReadiness(world, agent, slot, foe);
    foe.shield.isUp = seen && bearsShield(world, who) && guns.openUntil[slot] <= world.run.tick[0] + SOON;
    foe.shield.feet.copy(foe.feet);
    foe.shield.facing.x = guns.faceX[slot];
    foe.shield.facing.z = guns.faceZ[slot];
    foe.frailty = 1 + (seen ? frailty * (1 - guns.health[slot]) : 0);
  }
  return count;
}

/** Whether the agent and the foe could trade fire, were its eye at this point. */
export function wouldFace(world: World, agent: number, eye: Vec3, foe: Foe): boolean {
  const { blockers } = world.components.senses;
  return (
    isClearOf(world.level, world.doorways.open, eye, foe.eye, blockers, agent * SUSPECTS, foe.who) &&
    !isArmouredGlassBetween(world, eye, foe.eye)
  );
}

/** Whether one of the first `count` foes holds a shield between `from` and this one. */
export function isCovered(world: World, count: number, from: Vec3, { feet }: Foe): boolean {
  for (let i = 0; i < count; i++) if (foes[i].shield.covers(world, from, feet)) return true;
  return false;
}
