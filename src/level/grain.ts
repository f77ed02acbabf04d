import { toUnit } from '../core/turning.ts';
import type { Heading } from '../core/vec3.ts';

/** About a tenth of a degree each. */
const BINS_A_SLOPE = 500;
/** Another direction must have this much more wall than the axes, and this share of all wall, to be the grain. */
const LEAD = 1.5;
const LEAST_SHARE = 0.25;

/** Finds the direction that most walls run along or square to. */
export class Grain {
  private readonly bins = new Map<number, { area: number; moment: number }>();
  private total = 0;

  /** Counts upright faces that run along a direction of any length, or square to it. */
  add(x: number, z: number, area: number): void {
    if (!(area > 0)) return;
    let slope = Math.abs(z) <= Math.abs(x) ? z / x : -x / z;
    // The two diagonals are one grain, and rounding must not part them.
    if (slope < -0.99) slope = -1 / slope;
    const index = Math.round(slope * BINS_A_SLOPE);
    const bin = this.bins.get(index) ?? { area: 0, moment: 0 };
    bin.area += area;
    bin.moment += area * slope;
    this.bins.set(index, bin);
    this.total += area;
  }

  /** Counts a triangle by its normal, of length twice its area, if it is steep. */
  addTriangle(x: number, y: number, z: number): void {
    if (x * x + z * z > 4 * y * y) this.add(x, z, Math.sqrt(x * x + z * z) / 2);
  }

  /** Null if it is the axes, or if no direction stands out. */
  heading(): Heading | null {
    const around = (index: number, field: 'area' | 'moment'): number =>
      [-1, 0, 1].reduce((sum, step) => sum + (this.bins.get(index + step)?.[field] ?? 0), 0);
    const best = [...this.bins.keys()].reduce(
      (most, index) => (around(index, 'area') > around(most, 'area') ? index : most),
      0,
    );
    const area = around(best, 'area');
    if (area <= around(0, 'area') * LEAD || area < this.total * LEAST_SHARE) return null;
    return toUnit([1, around(best, 'moment') / area]);
  }
}
