import { randomStream } from '../../core/random.ts';
import type { Place } from '../dimensions.ts';
import { deviation, lowest, mean, sum, times } from '../numbers.ts';
import type { Space } from './space.ts';
import { type Evidence, Surface } from './surface.ts';

/** The same for any budget, so the search's own cost stays level while each visit gets more runs. */
const VISITS = 320;
const LEAST_RUNS_PER_VISIT = 4;
const ROUNDS = 16;
/** Of the visits, the share that is spread evenly before anything is fitted. */
const SURVEY_SHARE = 0.15;
/** How much scenes differing from each other counts, beside their pool missing the target. */
const SPREAD_WEIGHT = 0.2;
/** Standard errors taken off a rate when choosing the best, so that a lucky corner does not win. */
const CAUTION = 0.5;

export interface Visit {
  place: Place;
  /** In each scene. */
  runs: number;
}

export interface Problem {
  space: Space;
  scenes: number;
  /** A rate for each aim. Null to maximise the only one. */
  targets: number[] | null;
  seed: number;
  /** Whether every scene can run there. */
  allows(place: Place): Promise<boolean>;
  /** For each visit, what each scene gave for the first aim, then for the second, and so on. */
  measure(visits: Visit[]): Promise<Evidence[][]>;
}

/**
 * Fits a surface to every run so far, and spends each round where surfaces drawn from that fit are best (Thompson
 * sampling). No place is judged by its own few runs, which is what makes noise cheap.
 */
export class Search {
  readonly problem: Problem;
  readonly random: () => number;
  /** Where the fit is best. It starts at the lowest values, which are known to run. */
  best: Place;
  readonly #surfaces: Surface[];
  readonly #visited: Place[] = [];

  constructor(problem: Problem) {
    const { sizes } = problem.space;
    this.problem = problem;
    this.random = randomStream(problem.seed, 'tune');
    this.best = sizes.map(() => 0);
    this.#surfaces = times(problem.scenes * (problem.targets?.length ?? 1), () => new Surface(sizes));
  }

  /** Spends this many runs in each scene: on an even sample first, and then round by round. */
  async start(runs: number): Promise<void> {
    const visits = Math.max(1, Math.min(VISITS, Math.floor(runs / LEAST_RUNS_PER_VISIT)));
    const runsBefore = (visit: number): number => Math.floor((runs * visit) / visits);
    let made = Math.ceil(visits * SURVEY_SHARE);
    await this.#visit(this.problem.space.sample(made, this.random), runsBefore(made));
    for (let round = 0; made < visits; round++) {
      const count = Math.ceil((visits - made) / (ROUNDS - round));
      await this.explore(runsBefore(made + count) - runsBefore(made), count);
      made += count;
    }
  }

  /** One round. */
  explore(runs: number, visits = Math.min(runs, VISITS / ROUNDS)): Promise<void> {
    const { space, targets } = this.problem;
    const places = times(visits, () => {
      // A target has many answers, and the nearest may be cut off by a jump.
      const from = targets === null ? null : this.#visited[Math.floor(this.random() * this.#visited.length)];
      const drawn = this.#surfaces.map((surface) => surface.draw(this.random));
      return space.descend(from ?? this.best, (place) => this.costOf(drawn.map((rate) => rate(place))), this.random);
    });
    return this.#visit(places, runs);
  }

  /** Takes in what each scene gave at each of these places. */
  async learn(places: Place[], evidence: Evidence[][]): Promise<void> {
    this.#visited.push(...places);
    for (const [scene, surface] of this.#surfaces.entries()) {
      for (const [index, place] of places.entries()) surface.add(place, evidence[index][scene]);
      surface.fit();
    }
    const cost = (place: Place): number => this.#expectedCost(place);
    const bestVisited = this.#visited.length > 0 ? lowest(this.#visited, cost) : this.best;
    const nearby = this.problem.space.descend(bestVisited, cost, this.random);
    this.best = (await this.problem.allows(nearby)) ? nearby : bestVisited;
  }

  ratesAt(place: Place): number[] {
    return this.#surfaces.map((surface) => surface.predict(place).rate);
  }

  /** Deals out what is listed by aim and then by scene. */
  byAim<T>(all: T[]): T[][] {
    const { scenes } = this.problem;
    return times(all.length / scenes, (aim) => all.slice(aim * scenes, (aim + 1) * scenes));
  }

  /** The fitted rate of each aim, averaged over the scenes. */
  meansAt(place: Place): number[] {
    return this.byAim(this.ratesAt(place)).map(mean);
  }

  costOf(rates: number[]): number {
    const { targets } = this.problem;
    if (targets === null) return -mean(rates);
    const costs = this.byAim(rates).map((own, aim) => {
      const miss = mean(own) - targets[aim];
      const spread = deviation(own);
      return miss * miss + SPREAD_WEIGHT * spread * spread;
    });
    return sum(costs);
  }

  #expectedCost(place: Place): number {
    const { scenes, targets } = this.problem;
    const predictions = this.#surfaces.map((surface) => surface.predict(place));
    const variance = sum(predictions.map(({ error }) => error * error)) / (scenes * scenes);
    const doubt = targets === null ? CAUTION * Math.sqrt(variance) : variance;
    return this.costOf(predictions.map(({ rate }) => rate)) + doubt;
  }

  /** The runs of a place where a scene cannot run go to the others, or failing that to the best so far. */
  async #visit(wanted: Place[], runs: number): Promise<void> {
    const places: Place[] = [];
    for (const place of wanted) if (await this.problem.allows(place)) places.push(place);
    if (places.length === 0) places.push(this.best);
    const runsBefore = (index: number): number => Math.floor((runs * index) / places.length);
    const visits = places.map((place, index) => ({ place, runs: runsBefore(index + 1) - runsBefore(index) }));
    await this.learn(places, await this.problem.measure(visits));
  }
}
