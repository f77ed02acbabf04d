import { Z_95 } from './intervals.ts';
import type { Interval } from './types.ts';

/** Student's t for a normal quantile, by Fisher's expansion. It falls short only under 4 degrees of freedom. */
function studentOf(z: number, freedom: number): number {
  const square = z * z;
  return z * (1 + (square + 1) / (4 * freedom) + (5 * square * square + 16 * square + 3) / (96 * freedom * freedom));
}

function intervalAround(centre: number, variance: number, count: number, z: number): Interval {
  const reach = count < 2 ? Infinity : studentOf(z, count - 1) * Math.sqrt(Math.max(0, variance));
  return [centre - reach, centre + reach];
}

/** A running mean. */
export class Mean {
  count = 0;
  total = 0;
  squares = 0;

  add(value: number): void {
    this.count++;
    this.total += value;
    this.squares += value * value;
  }

  merge({ count, total, squares }: Mean): this {
    this.count += count;
    this.total += total;
    this.squares += squares;
    return this;
  }

  get value(): number {
    return this.count === 0 ? 0 : this.total / this.count;
  }

  /** Of one value. */
  get variance(): number {
    return this.count < 2 ? 0 : Math.max(0, this.squares - this.total * this.value) / (this.count - 1);
  }

  interval(z = Z_95): Interval {
    return intervalAround(this.value, this.variance / this.count, this.count, z);
  }
}

/** A figure on the same seeds, both ways. Either side may lack it on a seed. */
export class PairedMeans {
  readonly base = new Mean();
  readonly variant = new Mean();
  /** Over the seeds on which both have it. */
  readonly both = { base: new Mean(), variant: new Mean(), products: 0 };

  add(base: number | null, variant: number | null): void {
    if (base !== null) this.base.add(base);
    if (variant !== null) this.variant.add(variant);
    if (base === null || variant === null) return;
    this.both.base.add(base);
    this.both.variant.add(variant);
    this.both.products += base * variant;
  }

  /** Seeds on which it was 0 both ways. */
  addZeros(count: number): void {
    for (const mean of [this.base, this.variant, this.both.base, this.both.variant]) mean.count += count;
  }

  merge(other: PairedMeans): this {
    for (const side of ['base', 'variant'] as const) {
      this[side].merge(other[side]);
      this.both[side].merge(other.both[side]);
    }
    this.both.products += other.both.products;
    return this;
  }

  get difference(): number {
    return this.variant.value - this.base.value;
  }

  /** With no gaps, this is the paired t interval. */
  interval(z = Z_95): Interval {
    const { base, variant, both } = this;
    const fewer = Math.min(base.count, variant.count);
    const together =
      both.products -
      base.value * both.variant.total -
      variant.value * both.base.total +
      both.base.count * base.value * variant.value;
    const covariance = (together * fewer) / (fewer - 1) / (base.count * variant.count);
    const variance = base.variance / base.count + variant.variance / variant.count - 2 * covariance;
    return intervalAround(this.difference, variance, fewer, z);
  }
}
