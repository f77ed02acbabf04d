import type { Place } from '../dimensions.ts';
import { sum, times } from '../numbers.ts';
import { dot, factorise, normal, sigmoid, solveLower, solveUpper } from './arithmetic.ts';
import { Basis, type Jump, KINDS, type Kind, MOST_JUMPS } from './basis.ts';

/** Variances of the weights before any run, in log-odds. */
const FIRST_GUESS: Record<Kind, number> = { level: 9, slope: 1, bend: 0.1, ripple: 0.02, pair: 0.05, jump: 1 };
/** That guess counts as much as this many weights. */
const GUESS_WEIGHT = 2;
/** The variance, in log-odds, of what no smooth surface can follow. It caps the say of any one place. */
const ROUGHNESS = 0.02;
/** A jump is believed when it stands this many standard errors out: hundreds of places for one are tried. */
const JUMP_ERRORS = 2.8;
const MOST_NEWTON_STEPS = 30;
const SETTLED = 0.05;
/** A longer step can overshoot where the odds are extreme. */
const LONGEST_LOGIT_STEP = 2;

export interface Evidence {
  wins: number;
  runs: number;
}

export function totalOf(all: Evidence[]): Evidence {
  return { wins: sum(all.map(({ wins }) => wins)), runs: sum(all.map(({ runs }) => runs)) };
}

interface Seen extends Evidence {
  place: Place;
  features: Float64Array;
}

/** The chance of winning at every place: a Bayesian logistic regression, in the Laplace approximation. */
export class Surface {
  readonly #basis: Basis;
  readonly #seen: Seen[] = [];
  readonly #variances = { ...FIRST_GUESS };
  readonly #weights: Float64Array;
  readonly #scratch: Float64Array;
  /** The Cholesky factor of the weights' precision. */
  readonly #factor: Float64Array[];

  constructor(sizes: number[]) {
    this.#basis = new Basis(sizes);
    const count = this.#basis.terms.length;
    this.#weights = new Float64Array(count);
    this.#scratch = new Float64Array(count);
    this.#factor = times(count, (row) => new Float64Array(row + 1));
  }

  /** A metric that is scaled into a rate may stray past 0 or 1. */
  add(place: Place, { wins, runs }: Evidence): void {
    if (runs > 0)
      this.#seen.push({ wins: Math.max(0, Math.min(runs, wins)), runs, place, features: this.#basis.at(place) });
  }

  /** Starts from the last fit. Each call also moves the expected sizes of the terms toward what the data shows. */
  fit(): void {
    // Jumps are found afresh, because more runs may place them better.
    const jumps: Jump[] = [];
    this.#weights.fill(0, -MOST_JUMPS);
    for (;;) {
      this.#basis.setJumps(jumps);
      for (const { place, features } of this.#seen) this.#basis.at(place, features);
      for (let step = 0; step < MOST_NEWTON_STEPS; step++) if (this.#improve() < SETTLED) break;
      const jump = jumps.length < MOST_JUMPS && this.#likeliestJump();
      if (!jump) break;
      jumps.push(jump);
    }
    const terms = this.#basis.terms.map(({ kind }, index) => {
      this.#scratch.fill(0)[index] = 1;
      const known = 1 - this.#varianceOf(this.#scratch) / this.#variances[kind];
      return { kind, known, square: this.#weights[index] * this.#weights[index] };
    });
    for (const kind of KINDS) {
      const own = terms.filter((term) => term.kind === kind);
      this.#variances[kind] =
        (sum(own.map((term) => term.square)) + GUESS_WEIGHT * FIRST_GUESS[kind]) /
        (sum(own.map((term) => term.known)) + GUESS_WEIGHT);
    }
  }

  /** The fitted chance, and its standard error. */
  predict(place: Place): { rate: number; error: number } {
    const features = this.#basis.at(place, this.#scratch);
    const logit = dot(features, this.#weights);
    const reach = Math.sqrt(this.#varianceOf(features));
    return { rate: sigmoid(logit), error: (sigmoid(logit + reach) - sigmoid(logit - reach)) / 2 };
  }

  /** One surface that the runs so far allow, drawn at random. With no `random`, the likeliest. */
  draw(random?: () => number): (place: Place) => number {
    const noise = this.#weights.map(() => (random ? normal(random) : 0));
    const weights = solveUpper(this.#factor, noise).map((shift, index) => this.#weights[index] + shift);
    return (place) => sigmoid(dot(this.#basis.at(place, this.#scratch), weights));
  }

  /** Overwrites `features`. */
  #varianceOf(features: Float64Array): number {
    solveLower(this.#factor, features);
    return dot(features, features);
  }

  /** The first and second derivative of the log-likelihood of some runs, by their log-odds. */
  #pull({ wins, runs, features }: Seen): { surprise: number; curvature: number } {
    const rate = sigmoid(dot(features, this.#weights));
    const say = 1 / (1 + (ROUGHNESS * runs) / 4);
    return { surprise: say * (wins - runs * rate), curvature: say * runs * rate * (1 - rate) };
  }

  /** A score test of every gap between visited levels, allowing for what the present terms could explain. */
  #likeliestJump(): Jump | null {
    const pulls = this.#seen.map((seen) => {
      const whitened = solveLower(this.#factor, seen.features.slice());
      return { place: seen.place, whitened, ...this.#pull(seen) };
    });
    let best: Jump | null = null;
    let bestScore = JUMP_ERRORS * JUMP_ERRORS;
    for (const dimension of this.#basis.sizes.keys()) {
      pulls.sort((a, b) => b.place[dimension] - a.place[dimension]);
      const overlap = this.#scratch.fill(0);
      let surprise = 0;
      let curvature = 1 / this.#variances.jump;
      for (const [index, pull] of pulls.slice(0, -1).entries()) {
        surprise += pull.surprise;
        curvature += pull.curvature;
        for (let i = 0; i < overlap.length; i++) overlap[i] += pull.curvature * pull.whitened[i];
        const [above, below] = [pull.place[dimension], pulls[index + 1].place[dimension]];
        const score = above === below ? 0 : (surprise * surprise) / (curvature - dot(overlap, overlap));
        if (score > bestScore) [best, bestScore] = [{ dimension, level: Math.floor((above + below) / 2) + 1 }, score];
      }
    }
    return best;
  }

  /** One Newton step. Returns the most that it would move any fitted log-odds. */
  #improve(): number {
    const weights = this.#weights;
    const rows = this.#factor;
    const step = new Float64Array(weights.length);
    for (const [i, { kind }] of this.#basis.terms.entries()) {
      rows[i].fill(0)[i] = 1 / this.#variances[kind];
      step[i] = -weights[i] / this.#variances[kind];
    }
    for (const seen of this.#seen) {
      const { features } = seen;
      const { surprise, curvature } = this.#pull(seen);
      for (let i = 0; i < weights.length; i++) {
        const row = rows[i];
        const scaled = curvature * features[i];
        for (let j = 0; j <= i; j++) row[j] += scaled * features[j];
        step[i] += surprise * features[i];
      }
    }
    factorise(rows);
    solveUpper(rows, solveLower(rows, step));
    const longest = this.#seen.reduce((most, { features }) => Math.max(most, Math.abs(dot(features, step))), 0);
    const share = Math.min(1, LONGEST_LOGIT_STEP / longest);
    for (let i = 0; i < weights.length; i++) weights[i] += share * step[i];
    return longest;
  }
}
