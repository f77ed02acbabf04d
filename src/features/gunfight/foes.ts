// The enemies that one agent weighs a spot against, as its squad last knew them.
import {
  AGENT_RADIUS,
  CROUCHED_EYE_HEIGHT,
  centimetresBetween,
  EYE_HEIGHT,
  GUN_SLOTS,
  isDugIn,
  matesAimingAt,
  NOBODY,
  reportGuns,
  Spot,
  TICKS_PER_SECOND,
  Vec3,
  type World,
} from '../../api/engine.ts';

/** The cosine of the angle within which a shield stops a shot at its bearer. */
const SHIELD_ARC = 0.5;

export class Foe {
  readonly feet = new Spot();
  readonly eye = new Vec3();
  who = NOBODY;
  /** It stands for whoever may come, and is nobody yet. */
  expected = false;
  bearsShield = false;
  faceX = 0;
  faceZ = 0;
  /** How much sooner than a whole enemy it would fall. */
  frailty = 1;
}

export const foes = Array.from({ length: GUN_SLOTS + 1 }, () => new Foe());

/** The shield may have been left out of the game. Its numbers are read only of someone who bears one. */
type MaybeShielded = World & {
  components: { shield?: { points: ArrayLike<number> } };
  tuning: { shield: { halfWidth: number } };
};

export const bearsShield = (world: World, agent: number): boolean =>
  ((world as MaybeShielded).components.shield?.points[agent] ?? 0) > 0;

export function isWeighed(world: World, agent: number, slot: number, age: number): boolean {
  const { guns, position } = world.components;
  if (world.run.tick[0] - guns.tick[slot] > age && !isDugIn(world, slot)) return false;
  return centimetresBetween(position, agent, guns.place, slot) < 100 * world.tuning.gunfight.within;
}

/** Fills `foes`, and counts them. */
export function gatherFoes(world: World, agent: number): number {
  const { guns, role } = world.components;
  const squad = role.squad[agent];
  const { frailty, focus } = world.tuning.gunfight;
  let count = 0;
  reportGuns(world, agent);
  for (let slot = squad * GUN_SLOTS; slot < squad * GUN_SLOTS + guns.count[squad]; slot++) {
    if (!isWeighed(world, agent, slot, world.ticks.gunfight.recent)) continue;
    const foe = foes[count++];
    const seen = guns.health[slot] > 0;
    foe.who = guns.who[slot];
    foe.expected = false;
    foe.eye.copy(foe.feet.read(guns.place, slot)).y += guns.crouched[slot] ? CROUCHED_EYE_HEIGHT : EYE_HEIGHT;
    foe.bearsShield = seen && bearsShield(world, foe.who);
    foe.faceX = guns.faceX[slot];
    foe.faceZ = guns.faceZ[slot];
    foe.frailty = 1 + (seen ? frailty * (1 - guns.health[slot]) : 0) + focus * matesAimingAt(world, agent, foe.who);
  }
  return count;
}

/** Adds to `count` foes one who stands at the squad's front. */
export function expectFoe(world: World, agent: number, count: number, waits: boolean): number {
  const { front, role } = world.components;
  const squad = role.squad[agent];
  const foe = foes[count];
  foe.who = NOBODY;
  foe.expected = true;
  foe.bearsShield = false;
  foe.eye.copy(foe.feet.read(front.place, squad)).y += EYE_HEIGHT;
  foe.faceX = front.faceX[squad];
  foe.faceZ = front.faceZ[squad];
  foe.frailty = waits ? world.tuning.gunfight.waiting : world.tuning.gunfight.lurking;
  return count + 1;
}

/** Whether one of the first `count` foes holds a shield between `from` and this one. */
export function isCovered(world: World, count: number, from: Vec3, { feet }: Foe): boolean {
  const dx = feet.x - from.x;
  const dz = feet.z - from.z;
  const length = Math.sqrt(dx * dx + dz * dz);
  for (let i = 0; i < count; i++) {
    const bearer = foes[i];
    if (!bearer.bearsShield || -(dx * bearer.faceX + dz * bearer.faceZ) < SHIELD_ARC * length) continue;
    const x = bearer.feet.x + bearer.faceX * AGENT_RADIUS - from.x;
    const z = bearer.feet.z + bearer.faceZ * AGENT_RADIUS - from.z;
    const along = (x * dx + z * dz) / length;
    const { halfWidth } = (world as MaybeShielded).tuning.shield;
    if (along > 0 && along < length && Math.abs(x * dz - z * dx) < halfWidth * length) return true;
  }
  return false;
}

/** The damage a second that the shooter's weapon can be expected to do between two points. */
export function fireBetween(world: World, shooter: number, from: Vec3, to: Vec3): number {
  const { weapon } = world.components;
  const distance = Math.sqrt((to.x - from.x) * (to.x - from.x) + (to.z - from.z) * (to.z - from.z));
  if (distance >= weapon.range[shooter]) return 0;
  const wide = Math.max(0, 1 - AGENT_RADIUS / (1e-6 + weapon.spread[shooter] * distance));
  return ((1 - wide * wide) * weapon.damage[shooter] * TICKS_PER_SECOND) / weapon.interval[shooter];
}
