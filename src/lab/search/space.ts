import type { Place } from '../dimensions.ts';
import { spread } from './designs.ts';

const TRIES_PER_DIMENSION = 40;
const LEAST_TRIES = 150;
/** So that 0.1 + 0.2 fits a budget of 0.3. */
const ROUNDING = 1e-9;

/** The places that a search may visit. */
export class Space {
  readonly sizes: number[];
  /** For each dimension, what each level takes from the budget. */
  readonly #prices: number[][];
  readonly #budget: number;

  /** Prices must not fall along a dimension, and the cheapest place must be within the budget. */
  constructor(prices: number[][], budget = Infinity) {
    this.sizes = prices.map((levels) => levels.length);
    this.#prices = prices;
    this.#budget = budget;
  }

  sample(count: number, random: () => number): Place[] {
    return spread(this.sizes, count, random).map((place) => this.#shrink(place));
  }

  /** Walks downhill from `start` by random moves that grow shorter. Under a budget, a rise is paid for elsewhere. */
  descend(start: Place, cost: (place: Place) => number, random: () => number): Place {
    const pick = (): number => Math.floor(random() * this.sizes.length);
    const tries = Math.max(LEAST_TRIES, TRIES_PER_DIMENSION * this.sizes.length);
    let best = start;
    let bestCost = cost(start);
    for (let left = tries; left > 0; left--) {
      const place = [...best];
      const moved = pick();
      const stride = Math.ceil(((random() * left * left) / (tries * tries)) * this.sizes[moved]);
      const level = place[moved] + (random() < 0.5 ? -stride : stride);
      place[moved] = Math.max(0, Math.min(this.sizes[moved] - 1, level));
      const payer = pick();
      for (let over = this.#excess(place); over > 0 && payer !== moved && place[payer] > 0; place[payer]--) {
        over = over - this.#prices[payer][place[payer]] + this.#prices[payer][place[payer] - 1];
      }
      if (place[moved] === best[moved] || this.#excess(place) > 0) continue;
      const placeCost = cost(place);
      if (placeCost < bestCost) [best, bestCost] = [place, placeCost];
    }
    return best;
  }

  /** The sum, over the dimensions, of the share of each one's range that lies between two places. */
  distance(from: Place, to: Place): number {
    return from.reduce((total, level, i) => total + Math.abs(to[i] - level) / this.sizes[i], 0);
  }

  #excess(place: Place): number {
    let spent = 0;
    for (let i = 0; i < place.length; i++) spent += this.#prices[i][place[i]];
    return spent - this.#budget - ROUNDING;
  }

  /** Scales what is priced down until it is within the budget. */
  #shrink(place: Place): Place {
    let shrunk = place;
    for (let percent = 99; this.#excess(shrunk) > 0; percent--) {
      shrunk = place.map((level, i) => {
        const free = this.#prices[i][level] === this.#prices[i][0];
        return free ? level : Math.round((level * percent) / 100);
      });
    }
    return shrunk;
  }
}
