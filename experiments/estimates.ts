import { pairedInterval, wilson } from '../src/lab/intervals.ts';
import type { Sample } from './probes.ts';

export interface Estimate {
  value: number;
  /** 95%. */
  interval: readonly [number, number];
}

export const total = (samples: Sample[], key: string): number => samples.reduce((sum, sample) => sum + sample[key], 0);

export function rate(samples: Sample[], key: string): Estimate {
  return { value: total(samples, key) / samples.length, interval: wilson(total(samples, key), samples.length) };
}

/** The first's rate less the second's, on paired seeds. */
export function difference(first: Sample[], second: Sample[], key: string): Estimate {
  const gained = first.filter((sample, run) => sample[key] > second[run][key]).length;
  const lost = first.filter((sample, run) => sample[key] < second[run][key]).length;
  return { value: (gained - lost) / first.length, interval: pairedInterval(gained, lost, first.length) };
}

/** The first's mean less the second's, on paired seeds, with a normal interval. */
export function meanDifference(first: Sample[], second: Sample[], key: string): Estimate {
  const gaps = first.map((sample, run) => sample[key] - second[run][key]);
  const value = gaps.reduce((sum, gap) => sum + gap, 0) / gaps.length;
  const variance = gaps.reduce((sum, gap) => sum + (gap - value) ** 2, 0) / (gaps.length - 1);
  const reach = 1.96 * Math.sqrt(variance / gaps.length);
  return { value, interval: [value - reach, value + reach] };
}

/** A product of sums, each above or below the line. Its interval is by the delta method on the logarithm, run by run. */
function quotient(terms: [samples: Sample[], key: string, power: 1 | -1][]): Estimate {
  const sums = terms.map(([samples, key]) => total(samples, key));
  const value = terms.reduce((product, [, , power], term) => product * sums[term] ** power, 1);
  const pulls = terms[0][0].map((_, run) =>
    terms.reduce((sum, [samples, key, power], term) => sum + (power * samples[run][key]) / sums[term], 0),
  );
  const factor = Math.exp(1.96 * Math.sqrt(pulls.reduce((sum, pull) => sum + pull * pull, 0)));
  return { value, interval: [value / factor, value * factor] };
}

export function share(samples: Sample[], key: string, per: string): Estimate {
  // Nothing has no logarithm.
  if (total(samples, key) === 0) return { value: 0, interval: wilson(0, total(samples, per)) };
  return quotient([
    [samples, key, 1],
    [samples, per, -1],
  ]);
}

/** The first's `key` for each `per`, as a multiple of the second's, on paired seeds. */
export function ratio(first: Sample[], second: Sample[], key: string, per: string): Estimate {
  return quotient([
    [first, key, 1],
    [first, per, -1],
    [second, key, -1],
    [second, per, 1],
  ]);
}
