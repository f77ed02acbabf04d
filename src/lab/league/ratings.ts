import { Z_95 } from '../intervals.ts';
import { mean, times } from '../numbers.ts';
import { dot, factorise, sigmoid, solveLower, solveUpper } from '../search/arithmetic.ts';
import type { Interval } from '../types.ts';

interface Meeting {
  first: number;
  second: number;
  runs: number;
  /** The first's wins, and half of the runs that neither won. */
  points: number;
}

const MEAN = 1500;
const PER_LOGIT = 400 / Math.LN10;
/** The precision of a normal prior on each strength, in logits. It keeps an unbeaten player's rating finite. */
const PRIOR = 1 / 25;
const STEPS = 60;
/** In logits: from far off, a whole Newton step can overshoot. */
const LONGEST_STEP = 1;

/** The slope of the log posterior, and the Cholesky factor of its curvature. */
function surveyed(strengths: number[], meetings: Meeting[]): { slope: Float64Array; factor: Float64Array[] } {
  const slope = Float64Array.from(strengths, (strength) => -PRIOR * strength);
  const factor = strengths.map((_, i) => Float64Array.from(strengths, (_, j) => (i === j ? PRIOR : 0)));
  for (const { first, second, runs, points } of meetings) {
    const chance = sigmoid(strengths[first] - strengths[second]);
    const weight = runs * chance * (1 - chance);
    slope[first] += points - runs * chance;
    slope[second] -= points - runs * chance;
    factor[first][first] += weight;
    factor[second][second] += weight;
    factor[first][second] -= weight;
    factor[second][first] -= weight;
  }
  factorise(factor);
  return { slope, factor };
}

/** Fits the Bradley-Terry model, so the order of play does not matter. An interval is for the lead over the mean. */
export function rate(players: number, meetings: Meeting[]): { rating: number; ratingInterval: Interval }[] {
  let strengths = times(players, () => 0);
  for (let i = 0; i < STEPS; i++) {
    const { slope, factor } = surveyed(strengths, meetings);
    const step = solveUpper(factor, solveLower(factor, slope));
    const scale = LONGEST_STEP / Math.max(LONGEST_STEP, ...step.map(Math.abs));
    strengths = strengths.map((strength, player) => strength + scale * step[player]);
  }
  const { factor } = surveyed(strengths, meetings);
  return strengths.map((strength, player) => {
    const contrast = Float64Array.from(strengths, (_, other) => Number(other === player) - 1 / players);
    const whitened = solveLower(factor, contrast);
    const reach = Z_95 * PER_LOGIT * Math.sqrt(dot(whitened, whitened));
    const rating = MEAN + PER_LOGIT * (strength - mean(strengths));
    return { rating, ratingInterval: [rating - reach, rating + reach] };
  });
}
