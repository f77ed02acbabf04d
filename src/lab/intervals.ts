import { sum } from './numbers.ts';
import { sigmoid } from './search/arithmetic.ts';
import type { Interval, Rate, TeamDifference } from './types.ts';

/** Standard errors to each side of a 95% interval. */
export const Z_95 = 1.959963984540054;

/** For a figure that is read again and again as it grows: each look is another chance to be fooled by noise. */
export const Z_WATCHED = 2.9;

/** The 95% Wilson score interval of a proportion. */
export function wilson(wins: number, runs: number, z = Z_95): Interval {
  if (runs === 0) return [0, 1];
  const squared = z * z;
  const centre = (wins + squared / 2) / (runs + squared);
  const reach = (z * Math.sqrt((wins * (runs - wins)) / runs + squared / 4)) / (runs + squared);
  return [wins === 0 ? 0 : centre - reach, wins === runs ? 1 : centre + reach];
}

export function rateOf(wins: number, runs: number): Rate {
  return { wins, winRate: runs === 0 ? 0 : wins / runs, interval: wilson(wins, runs) };
}

/**
 * Tango's score interval for a difference of paired proportions. Unlike the usual normal interval it keeps its
 * width when few pairs disagree, or none.
 */
export function pairedInterval(gained: number, lost: number, pairs: number, z = Z_95): Interval {
  if (pairs === 0) return [-1, 1];
  return [-upperLimit(lost, gained, pairs, z), upperLimit(gained, lost, pairs, z)];
}

function upperLimit(gained: number, lost: number, pairs: number, z: number): number {
  let inside = (gained - lost) / pairs;
  let outside = 1;
  for (let halving = 0; halving < 50; halving++) {
    const difference = (inside + outside) / 2;
    // The likeliest chance of losing a pair, given this difference, is the root of a quadratic.
    const linear = (2 * pairs - gained + lost) * difference - gained - lost;
    const discriminant = linear * linear + 8 * pairs * lost * difference * (1 - difference);
    const chanceLost = (Math.sqrt(Math.max(0, discriminant)) - linear) / (4 * pairs);
    const variance = pairs * (2 * chanceLost + difference * (1 - difference));
    const excess = pairs * difference - (gained - lost);
    if (excess * excess <= z * z * variance) inside = difference;
    else outside = difference;
  }
  return inside;
}

export function differenceOf(gained: number, lost: number, pairs: number, z = Z_95): TeamDifference {
  const interval = pairedInterval(gained, lost, pairs, z);
  const difference = pairs === 0 ? 0 : (gained - lost) / pairs;
  return { difference, interval, gained, lost, clear: interval[0] > 0 || interval[1] < 0 };
}

/** Runs of a base that ended alike. Some have a twin in the variant, and of those some flipped. */
export interface Stratum {
  won: boolean;
  runs: number;
  pairs: number;
  flips: number;
}

/**
 * The difference where the base has more runs than the pairs: each stratum's chance of a flip, weighted by its share of all
 * the runs. These are estimated apart, so their Wilson intervals combine as independent errors (Zou and Donner's MOVER).
 */
export function differenceFromBaseline(strata: Stratum[], z: number): TeamDifference {
  const all = sum(strata.map(({ runs }) => runs));
  const parts = strata.map(({ won, runs, pairs, flips }) => {
    const [chance, [low, high]] = [flips / pairs, wilson(flips, pairs, z)];
    const [change, below, above] = won ? [-chance, high - chance, chance - low] : [chance, chance - low, high - chance];
    return { share: runs / all, change, below, above };
  });
  const difference = sum(parts.map(({ share, change }) => share * change));
  const ofShares =
    (z * z * sum(parts.map(({ share, change }) => share * (change - difference) * (change - difference)))) / all;
  const reach = (side: 'below' | 'above'): number =>
    Math.sqrt(ofShares + sum(parts.map((part) => part.share * part[side] * part.share * part[side])));
  const [low, high] = [Math.max(-1, difference - reach('below')), Math.min(1, difference + reach('above'))];
  const [gained, lost] = [false, true].map((side) => sum(strata.map(({ won, flips }) => (won === side ? flips : 0))));
  return { difference, interval: [low, high], gained, lost, clear: low > 0 || high < 0 };
}

/** The standard errors to each side that keep this many intervals right together, 95 times in 100 (Bonferroni). */
export function zAmong(questions: number): number {
  const tail = 0.025 / Math.max(1, questions);
  let [low, high] = [Z_95, 8];
  for (let halving = 0; halving < 30; halving++) {
    const z = (low + high) / 2;
    // The normal tail as a continued fraction. The odds of a logistic give the exponential.
    let fraction = z;
    for (let term = 60; term > 0; term--) fraction = z + term / fraction;
    const density = sigmoid((-z * z) / 2) / sigmoid((z * z) / 2) / Math.sqrt(2 * Math.PI);
    if (density / fraction > tail) low = z;
    else high = z;
  }
  return low;
}
