import { randomStream } from '../../core/random.ts';
import type { Place } from '../dimensions.ts';
import { deviation, lowest, mean, sum, times } from '../numbers.ts';
import { Landing } from './landing.ts';
import type { Space } from './space.ts';
import { type Evidence, Surface } from './surface.ts';

/** The same for any budget, so the search's own cost stays level while each visit gets more runs. */
const VISITS = 320;
const LEAST_RUNS_PER_VISIT = 4;
const ROUNDS = 16;
/** Of the visits, the share that is spread evenly before anything is fitted. */
const SURVEY_SHARE = 0.15;
/** A fitted rate this near the target counts as on it. */
export const NEAR = 0.02;
/** Rounds spent on the fit before landing on a target. Several scenes need longer, to be brought near each other. */
const ROUNDS_TO_SETTLE = { oneScene: 3, several: 8 };
/** The last rounds of a landing try no new place, since too few runs are left to judge one. */
const ROUNDS_TO_CONFIRM = 2;
/** How much scenes differing from each other counts, beside their pool missing the target. */
const SPREAD_WEIGHT = 0.2;
/** Standard errors taken off a rate when choosing the best, so that a lucky corner does not win. */
const CAUTION = 0.5;

export interface Visit {
  place: Place;
  /** In each scene. */
  runs: number;
}

interface Problem {
  space: Space;
  scenes: number;
  /** Null to maximise. */
  target: number | null;
  /** For each scene. */
  runs: number;
  seed: number;
  /** For each visit, what each scene gave. */
  measure(visits: Visit[]): Promise<Evidence[][]>;
}

interface Optimum {
  place: Place;
  /** The fitted rate where the fit is best. */
  fitted: number;
  /** The fitted rate anywhere, averaged over the scenes. */
  rateAt(place: Place): number;
}

/**
 * Fits a surface to every run so far, and spends each round where surfaces drawn from that fit are best (Thompson
 * sampling). No place is judged by its own few runs, which is what makes noise cheap.
 */
export async function optimise({ space, scenes, target, runs, seed, measure }: Problem): Promise<Optimum> {
  const random = randomStream(seed, 'tune');
  const surfaces = times(scenes, () => new Surface(space.sizes));
  const visited: Place[] = [];
  const visitCount = Math.max(1, Math.min(VISITS, Math.floor(runs / LEAST_RUNS_PER_VISIT)));
  const runsBefore = (visit: number): number => Math.floor((runs * visit) / visitCount);

  function costOf(rates: number[]): number {
    if (target === null) return -mean(rates);
    const miss = mean(rates) - target;
    const spread = deviation(rates);
    return miss * miss + SPREAD_WEIGHT * spread * spread;
  }

  function expectedCost(place: Place): number {
    const predictions = surfaces.map((surface) => surface.predict(place));
    const variance = sum(predictions.map(({ error }) => error * error)) / (scenes * scenes);
    return costOf(predictions.map(({ rate }) => rate)) + (target === null ? CAUTION * Math.sqrt(variance) : variance);
  }

  const ratesAt = (place: Place): number[] => surfaces.map((surface) => surface.predict(place).rate);
  const rateAt = (place: Place): number => mean(ratesAt(place));

  async function visit(places: Place[]): Promise<Evidence[][]> {
    const first = visited.length;
    const evidence = await measure(
      places.map((place, index) => ({ place, runs: runsBefore(first + index + 1) - runsBefore(first + index) })),
    );
    visited.push(...places);
    for (const [scene, surface] of surfaces.entries()) {
      for (const [index, place] of places.entries()) surface.add(place, evidence[index][scene]);
      surface.fit();
    }
    return evidence;
  }

  function explore(from: Place): Place {
    const drawn = surfaces.map((surface) => surface.draw(random));
    const cost = (place: Place): number => costOf(drawn.map((rate) => rate(place)));
    return space.descend(from, cost, random);
  }

  const bestFitted = (): Place => space.descend(lowest(visited, expectedCost), expectedCost, random);
  const isOnTarget = (place: Place): boolean => target !== null && Math.abs(rateAt(place) - target) < NEAR;
  const landing = new Landing(space, {
    rateAt,
    costAt: (place, correction) => costOf(ratesAt(place).map((rate) => rate + correction)),
  });
  const settledFrom = scenes === 1 ? ROUNDS_TO_SETTLE.oneScene : ROUNDS_TO_SETTLE.several;

  await visit(space.sample(Math.ceil(visitCount * SURVEY_SHARE), random));
  let best = bestFitted();
  for (let round = 0; visited.length < visitCount; round++) {
    const count = Math.ceil((visitCount - visited.length) / (ROUNDS - round));
    if (round >= settledFrom && isOnTarget(best)) {
      const confirming = round >= ROUNDS - ROUNDS_TO_CONFIRM;
      const place = (confirming && landing.best()) || landing.next(best, visited.length / visitCount, random);
      landing.add(place, (await visit(times(count, () => place))).flat());
    } else {
      // A target has many answers, and the nearest may be cut off by a jump.
      const start = (): Place => (target === null ? best : visited[Math.floor(random() * visited.length)]);
      await visit(times(count, () => explore(start())));
    }
    best = bestFitted();
  }
  return { place: (isOnTarget(best) && landing.best()) || best, fitted: rateAt(best), rateAt };
}
