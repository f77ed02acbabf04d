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
/** A fitted rate this near the target counts as on it. */
export const NEAR = 0.02;
/** Once on target, one visit in this many still looks around; the rest sharpen the estimate where it matters. */
const LOOK_AROUND_EVERY = 5;
/** How much scenes differing from each other counts, beside their pool missing the target. */
const SPREAD_WEIGHT = 0.2;
/**
 * Near a target, the squared miss to expect from moving one parameter over its whole range, beyond what the fit
 * foresees. Real odds have many small steps, so runs made at one place say less about even its neighbours.
 */
const UNSEEN_STEPS = 0.002;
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

  function rateAt(place: Place): number {
    return mean(surfaces.map((surface) => surface.predict(place).rate));
  }

  /** Measures the places and returns the best place now, which leaves `anchor` only for a real gain. */
  async function visit(places: Place[], anchor?: Place): Promise<Place> {
    const first = visited.length;
    const evidence = await measure(
      places.map((place, index) => ({ place, runs: runsBefore(first + index + 1) - runsBefore(first + index) })),
    );
    visited.push(...places);
    for (const [scene, surface] of surfaces.entries()) {
      for (const [index, place] of places.entries()) surface.add(place, evidence[index][scene]);
      surface.fit();
    }
    const cost = (place: Place): number =>
      expectedCost(place) + (anchor ? UNSEEN_STEPS * space.distance(anchor, place) : 0);
    return space.descend(lowest(visited, cost), cost, random);
  }

  function explore(from: Place): Place {
    const drawn = surfaces.map((surface) => surface.draw(random));
    const cost = (place: Place): number => costOf(drawn.map((rate) => rate(place)));
    return space.descend(from, cost, random);
  }

  let best = await visit(space.sample(Math.ceil(visitCount * SURVEY_SHARE), random));
  for (let roundsLeft = ROUNDS; visited.length < visitCount; roundsLeft--) {
    // Several scenes first need time to be brought near each other.
    const settled = scenes === 1 || visited.length > visitCount / 2;
    const onTarget = target !== null && settled && Math.abs(rateAt(best) - target) < NEAR;
    const count = Math.ceil((visitCount - visited.length) / roundsLeft);
    const places = times(count, (index) => (onTarget && (index + 1) % LOOK_AROUND_EVERY ? best : explore(best)));
    best = await visit(places, onTarget ? best : undefined);
  }
  return { place: best, rateAt };
}
