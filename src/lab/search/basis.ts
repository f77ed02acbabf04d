import type { Place } from '../dimensions.ts';
import { times } from '../numbers.ts';

/** Kinds of term. Terms of a kind share how large they are expected to be, which the data then corrects. */
export const KINDS = ['level', 'slope', 'bend', 'ripple', 'pair', 'jump'] as const;
export type Kind = (typeof KINDS)[number];

/** The product of two curves, each along one dimension. A curve of degree 0 is the constant 1. */
interface Term {
  kind: Kind;
  /** Its expected size among its kind. */
  scale: number;
  first: number;
  firstCurve: Float64Array;
  second: number;
  secondCurve: Float64Array;
}

/** Beyond this, pairs would be most of the work and too many to learn. */
const MOST_DIMENSIONS_WITH_PAIRS = 16;

export const MOST_JUMPS = 4;

/** A sudden change between one level of a dimension and the next, as when a body takes one more hit. */
export interface Jump {
  dimension: number;
  /** The first level after it. */
  level: number;
}

/** Chebyshev polynomials of degree 0 to `highest`, at each of `size` levels. */
function curves(size: number, highest: number): Float64Array[] {
  const line = Float64Array.from(times(size, (level) => (size === 1 ? 0 : (2 * level) / (size - 1) - 1)));
  const all = [line.map(() => 1), line];
  while (all.length <= highest) {
    const [older, old] = all.slice(-2);
    all.push(line.map((u, level) => 2 * u * old[level] - older[level]));
  }
  return all;
}

/** Smooth functions over the dimensions, and a few jumps, of which a weighted sum stands for the log-odds of winning. */
export class Basis {
  readonly terms: Term[] = [];
  readonly sizes: number[];

  constructor(sizes: number[]) {
    this.sizes = sizes;
    const few = sizes.length <= 3;
    const highest = few ? 8 : 4;
    const pairDegree = few ? 3 : 1;
    const along = sizes.map((size) => curves(size, highest));
    const add = (kind: Kind, scale: number, [first, p]: number[], [second, q]: number[]): void => {
      if (p >= sizes[first] || q >= sizes[second]) return;
      this.terms.push({ kind, scale, first, firstCurve: along[first][p], second, secondCurve: along[second][q] });
    };

    add('level', 1, [0, 0], [0, 0]);
    for (let first = 0; first < sizes.length; first++) {
      add('slope', 1, [first, 1], [0, 0]);
      add('bend', 1, [first, 2], [0, 0]);
      for (let degree = 3; degree <= highest; degree++) add('ripple', 9 / (degree * degree), [first, degree], [0, 0]);
      if (sizes.length > MOST_DIMENSIONS_WITH_PAIRS) continue;
      for (let second = 0; second < first; second++) {
        for (let p = 1; p <= pairDegree; p++) {
          for (let q = 1; q <= pairDegree; q++) add('pair', 1 / (p * q), [first, p], [second, q]);
        }
      }
    }
    for (let slot = 0; slot < MOST_JUMPS; slot++) add('jump', 0, [0, 0], [0, 0]);
  }

  /** Fills the last terms with these jumps, and zeroes those left over. */
  setJumps(jumps: Jump[]): void {
    for (const [slot, term] of this.terms.slice(-MOST_JUMPS).entries()) {
      term.scale = slot < jumps.length ? 1 : 0;
      if (slot >= jumps.length) continue;
      const { dimension, level } = jumps[slot];
      term.first = dimension;
      term.firstCurve = new Float64Array(this.sizes[dimension]).fill(1, level);
    }
  }

  at(place: Place, out: Float64Array = new Float64Array(this.terms.length)): Float64Array {
    for (let i = 0; i < out.length; i++) {
      const term = this.terms[i];
      out[i] = term.scale * term.firstCurve[place[term.first]] * term.secondCurve[place[term.second]];
    }
    return out;
  }
}
