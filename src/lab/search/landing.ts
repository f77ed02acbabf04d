import type { Place } from '../dimensions.ts';
import { lowest, sum } from '../numbers.ts';
import type { Space } from './space.ts';
import { type Evidence, totalOf } from './surface.ts';

// Squared errors of a rate. Real odds have many small steps that no fit follows, such as a shot one tick sooner.
/** What to expect of the fit where nothing is known. */
const UNSEEN = 0.002;
/** What comes between two places: for any move at all, and for each whole range of a parameter. */
const UNSEEN_A_MOVE = 0.0003;
const UNSEEN_A_RANGE = 0.002;
/** The variance of one run's outcome, at its largest. */
const ONE_RUN = 0.25;

interface Stop {
  place: Place;
  /** For each aim, as is every list of rates here. */
  seen: Evidence[];
}

interface Fit {
  ratesAt(place: Place): number[];
  /** How bad a place is, with this much added to its fitted rates. */
  costAt(place: Place, corrections: number[]): number;
}

/** The last approach to a target: it corrects the fit by long stays at a few places, and ends on one of those. */
export class Landing {
  readonly #space: Space;
  readonly #fit: Fit;
  readonly #stops = new Map<string, Stop>();

  constructor(space: Space, fit: Fit) {
    this.#space = space;
    this.#fit = fit;
  }

  add(place: Place, evidence: Evidence[]): void {
    const earlier = this.#stops.get(String(place))?.seen;
    const seen = evidence.map((each, aim) => totalOf(earlier ? [earlier[aim], each] : [each]));
    if (seen.every(({ runs }) => runs > 0)) this.#stops.set(String(place), { place, seen });
  }

  /** The best place that has been measured, if any has. */
  #best(): Place | null {
    const places = [...this.#stops.values()].map(({ place }) => place);
    return places.length > 0 ? lowest(places, this.#costs(1)) : null;
  }

  /** Where to stay next. A new place must promise more as `spent`, the share of the runs used, nears 1. */
  next(bestFitted: Place, spent: number, random: () => number): Place {
    const best = this.#best();
    if (!best) return bestFitted;
    const cost = this.#costs(spent * spent);
    return lowest([this.#space.descend(best, cost, random), bestFitted], cost);
  }

  /** `reluctance`, from 0 to 1, is how much the risk of a place counts against it. */
  #costs(reluctance: number): (place: Place) => number {
    const stops = [...this.#stops.values()];
    const misses = stops.map(({ place, seen }) =>
      this.#fit.ratesAt(place).map((rate, aim) => seen[aim].wins / seen[aim].runs - rate),
    );
    return (place) => {
      const distances = stops.map((stop) => this.#space.distance(stop.place, place));
      const unseen = distances.map((distance) => (distance > 0 ? UNSEEN_A_MOVE + UNSEEN_A_RANGE * distance : 0));
      const aims = misses[0].map((_, aim) => {
        const weights = stops.map(({ seen }, index) => 1 / (ONE_RUN / seen[aim].runs + unseen[index]));
        const variance = 1 / (1 / UNSEEN + sum(weights));
        return { correction: variance * sum(weights.map((weight, index) => weight * misses[index][aim])), variance };
      });
      const leap = Math.min(...unseen);
      const risk = sum(aims.map(({ variance }) => variance + leap));
      return (
        this.#fit.costAt(
          place,
          aims.map(({ correction }) => correction),
        ) +
        reluctance * risk
      );
    };
  }
}
