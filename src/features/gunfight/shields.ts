import { AGENT_RADIUS, isNearLine, Vec3, type World } from '../../api/engine.ts';

/** The shield may have been left out of the game. Its numbers are read only of someone who bears one. */
type MaybeShielded = World & {
  components: { shield?: { points: ArrayLike<number>; raised: ArrayLike<number> } };
  tuning: { shield: { halfWidth: number; heavyShot: number } };
};

/** The cosine of the angle within which a shield stops a shot at its bearer. */
const ARC = 0.5;

const plate = new Vec3();

export const bearsShield = (world: World, agent: number): boolean =>
  ((world as MaybeShielded).components.shield?.points[agent] ?? 0) > 0;

export const isShieldUp = (world: World, agent: number): boolean =>
  (world as MaybeShielded).components.shield?.raised[agent] === 1;

export const breaksShields = (world: World, agent: number): boolean =>
  world.components.weapon.damage[agent] >= (world as MaybeShielded).tuning.shield.heavyShot;

/** A shield where it is, or where it might be put. */
export class Shield {
  readonly feet = new Vec3();
  readonly facing = new Vec3();
  isUp = false;

  /** Whether it would stop a shot from one point at another. */
  covers(world: World, from: Vec3, to: Vec3): boolean {
    if (!this.isUp) return false;
    const { feet, facing } = this;
    const dx = to.x - from.x;
    const dz = to.z - from.z;
    if (-(dx * facing.x + dz * facing.z) < ARC * Math.sqrt(dx * dx + dz * dz)) return false;
    plate.x = feet.x + facing.x * AGENT_RADIUS;
    plate.z = feet.z + facing.z * AGENT_RADIUS;
    return isNearLine(plate, from, to, (world as MaybeShielded).tuning.shield.halfWidth);
  }
}
