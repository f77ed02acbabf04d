import { AGENT_RADIUS, Vec3, type World } from '../../api/engine.ts';

/** The shield may have been left out of the game. Its numbers are read only of someone who bears one. */
type MaybeShielded = World & {
  components: { shield?: { points: ArrayLike<number>; raised: ArrayLike<number> } };
  tuning: { shield: { halfWidth: number } };
};

/** The cosine of the angle within which a shield stops a shot at its bearer. */
const ARC = 0.5;

export const bearsShield = (world: World, agent: number): boolean =>
  ((world as MaybeShielded).components.shield?.points[agent] ?? 0) > 0;

export const isShieldUp = (world: World, agent: number): boolean =>
  (world as MaybeShielded).components.shield?.raised[agent] === 1;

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
    const length = Math.sqrt(dx * dx + dz * dz);
    if (-(dx * facing.x + dz * facing.z) < ARC * length) return false;
    const x = feet.x + facing.x * AGENT_RADIUS - from.x;
    const z = feet.z + facing.z * AGENT_RADIUS - from.z;
    const along = (x * dx + z * dz) / length;
    const { halfWidth } = (world as MaybeShielded).tuning.shield;
    return along > 0 && along < length && Math.abs(x * dz - z * dx) < halfWidth * length;
  }
}
