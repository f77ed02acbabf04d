import type { Vec3 } from '../core/vec3.ts';

const MOST = 8;
/** A hazard does not reach ground further above or below it than this. */
const HEIGHT = 1.5;

/** Round patches of ground that a path pays to enter. */
export class Hazards {
  count = 0;
  radius = 0;
  /** Metres of detour that it is worth to keep out of one. */
  toll = 0;
  private readonly centres = new Float64Array(3 * MOST);

  add({ x, y, z }: Vec3): void {
    if (this.count === MOST) return;
    this.centres[3 * this.count] = x;
    this.centres[3 * this.count + 1] = y;
    this.centres[3 * this.count++ + 2] = z;
  }

  /** How many lie round the goal and not round the start, so that every way between the two enters them. */
  unavoidable(start: Vec3, goal: Vec3): number {
    let count = 0;
    for (let at = 0; at < 3 * this.count; at += 3) count += +(this.covers(at, goal) && !this.covers(at, start));
    return count;
  }

  private covers(at: number, { x, y, z }: Vec3): boolean {
    const { centres, radius } = this;
    const dx = centres[at] - x;
    const dz = centres[at + 2] - z;
    return dx * dx + dz * dz < radius * radius && Math.abs(y - centres[at + 1]) <= HEIGHT;
  }

  /** How many a straight leg enters. One that it starts in is not entered. */
  entered(from: Vec3, to: Vec3): number {
    const { centres, radius } = this;
    const dx = to.x - from.x;
    const dz = to.z - from.z;
    const squared = Math.max(1e-9, dx * dx + dz * dz);
    let entered = 0;
    for (let at = 0; at < 3 * this.count; at += 3) {
      const x = centres[at] - from.x;
      const z = centres[at + 2] - from.z;
      if (x * x + z * z < radius * radius) continue;
      const share = Math.max(0, Math.min(1, (x * dx + z * dz) / squared));
      if (Math.abs(from.y + (to.y - from.y) * share - centres[at + 1]) > HEIGHT) continue;
      if ((x - dx * share) * (x - dx * share) + (z - dz * share) * (z - dz * share) < radius * radius) entered++;
    }
    return entered;
  }
}
