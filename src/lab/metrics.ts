import type { MetricValue } from './ask/watch.ts';
import { pairedInterval, wilson } from './intervals.ts';
import { Mean, PairedMeans } from './means.ts';
import { sum } from './numbers.ts';
import type { Ended } from './runner.ts';
import type { MetricDifference, MetricFigure } from './types.ts';

export function numberOf(value: MetricValue | undefined): number | null {
  return value === null || value === undefined ? null : Number(value);
}

/** Running totals of one metric in one scene. */
export class MetricTally {
  readonly mean = new Mean();
  isRate = true;
  lowest: MetricFigure['lowest'] = null;
  highest: MetricFigure['highest'] = null;

  add(seed: number, figure: MetricValue): void {
    if (figure === null) return;
    const value = Number(figure);
    this.isRate &&= typeof figure === 'boolean';
    this.mean.add(value);
    if (value < (this.lowest?.value ?? Infinity)) this.lowest = { seed, value };
    if (value > (this.highest?.value ?? -Infinity)) this.highest = { seed, value };
  }
}

export function figureOf(tallies: MetricTally[]): MetricFigure {
  const mean = tallies.reduce((all, tally) => all.merge(tally.mean), new Mean());
  const isRate = tallies.every((tally) => tally.isRate);
  const ends = tallies.flatMap(({ lowest, highest }) => (lowest && highest ? [lowest, highest] : []));
  ends.sort((a, b) => a.value - b.value);
  return {
    kind: isRate ? 'rate' : 'number',
    runs: mean.count,
    mean: mean.count === 0 ? null : mean.value,
    interval: isRate ? wilson(mean.total, mean.count) : mean.interval(),
    lowest: ends[0] ?? null,
    highest: ends.at(-1) ?? null,
  };
}

/** Every metric of one scene's seeds, run both ways. */
export class MetricPairs {
  readonly byName = new Map<string, PairedMeans>();

  add(base: Ended, variant: Ended): void {
    for (const [name, value] of Object.entries(base.seen?.metrics ?? {})) {
      const means = this.byName.get(name) ?? new PairedMeans();
      this.byName.set(name, means);
      means.add(numberOf(value), numberOf(variant.seen?.metrics?.[name]));
    }
  }
}

export function metricDifferenceOf(all: MetricPairs[], name: string, isRate: boolean): MetricDifference {
  const means = all.reduce(
    (whole, { byName }) => whole.merge(byName.get(name) ?? new PairedMeans()),
    new PairedMeans(),
  );
  const { base, variant, both } = means;
  if (base.count === 0 || variant.count === 0)
    return { difference: null, interval: [-Infinity, Infinity], clear: false };
  const hasNoGaps = sum([base.count, variant.count]) === 2 * both.base.count;
  const interval =
    isRate && hasNoGaps
      ? pairedInterval(variant.total - both.products, base.total - both.products, base.count)
      : means.interval();
  return { difference: means.difference, interval, clear: interval[0] > 0 || interval[1] < 0 };
}
