import { randomStream } from '../core/random.ts';
import { type Dimension, type Place, someLevels } from './dimensions.ts';
import { wilson, Z_95 } from './intervals.ts';
import { Mean } from './means.ts';
import { deviation, lowest, mean, times } from './numbers.ts';
import { type Evidence, Surface, totalOf } from './search/surface.ts';
import type { Influence, Interval, MetricInfluence, SweepResult } from './types.ts';

const CURVE_LEVELS = 7;
const DRAWS = 40;
const FITS = 6;
const BACKGROUND_PLACES = 48;

export interface Measured {
  place: Place;
  /** Its runs, dealt out by seed. */
  folds: Evidence[];
}

function extremes(curve: Influence['curve']): [bottom: number, top: number] {
  const known = [...curve.keys()].filter((index) => curve[index].interval[1] - curve[index].interval[0] < 1);
  // A level with no runs, as when a metric has no value there, is neither end.
  const indices = known.length > 0 ? known : [0];
  return [lowest(indices, (index) => curve[index].winRate), lowest(indices, (index) => -curve[index].winRate)];
}

/** Standard errors that make a swing clear. The more levels, the further apart noise alone puts two of them. */
function clearErrors(levels: number): number {
  return 4.6 - 3.2 / Math.sqrt(levels);
}

/** A large swing that may be noise comes after a smaller one that is not. */
function byImportance(influences: Influence[]): Influence[] {
  return influences.sort((a, b) => Number(b.clear) - Number(a.clear) || b.swing - a.swing);
}

/** The first team that some parameter clearly moves. Time-outs can move one team's rate and not the other's. */
export function teamMoved({ ranking }: SweepResult): string {
  const teams = Object.keys(ranking);
  return teams.find((team) => ranking[team][0].clear) ?? teams[0];
}

function share({ wins, runs }: Evidence): number {
  return runs === 0 ? 0 : wins / runs;
}

/** The variance of the mean of these. */
function uncertainty(samples: number[]): number {
  const spread = deviation(samples);
  return samples.length < 2 ? Infinity : (spread * spread) / (samples.length - 1);
}

/**
 * A grid holds every combination, so plain averages tell one parameter from another. Its points share their seeds and
 * may repeat each other's runs, so the noise is judged from how the folds of seeds differ, not from the count of runs.
 */
export function rankGrid(dimensions: Dimension[], measured: Measured[]): Influence[] {
  return byImportance(
    dimensions.map(({ path, levels }, index) => {
      const groups = levels.map((): Measured[] => []);
      for (const point of measured) groups[point.place[index]].push(point);
      const averages = groups.map((points) => {
        const folds = points[0].folds.map((_, fold) => totalOf(points.map((point) => point.folds[fold])));
        return {
          ...totalOf(folds),
          folds,
          rates: folds.filter(({ runs }) => runs > 0).map(share),
          points: points.length,
        };
      });
      const curve = averages.map((average, level) => {
        const winRate = share(average);
        const worth = (winRate * (1 - winRate)) / uncertainty(average.rates) || 0;
        const runs = Math.max(average.runs / average.points, Math.min(average.runs, worth));
        return { value: levels[level], winRate, interval: wilson(winRate * runs, runs) };
      });
      const [bottom, top] = extremes(curve).map((level) => averages[level]);
      const swing = share(top) - share(bottom);
      const variance = uncertainty(
        top.folds.flatMap((fold, at) =>
          fold.runs > 0 && bottom.folds[at].runs > 0 ? share(fold) - share(bottom.folds[at]) : [],
        ),
      );
      // Folds that happen to agree prove no more than so many runs can.
      const error = Math.sqrt(Math.max(variance, swing / top.runs));
      return { path, curve, swing, clear: swing > clearErrors(curve.length) * error };
    }),
  );
}

/** In a sample every parameter changes at once, so a fitted surface takes their effects apart. */
export function rankSample(dimensions: Dimension[], measured: Measured[]): Influence[] {
  const surface = new Surface(dimensions.map(({ levels }) => levels.length));
  for (const point of measured) surface.add(point.place, totalOf(point.folds));
  for (let fit = 0; fit < FITS; fit++) surface.fit();
  const random = randomStream(0, 'ranking');
  const rates = [surface.draw(), ...times(DRAWS, () => surface.draw(random))];
  const background = measured.slice(0, BACKGROUND_PLACES).map(({ place }) => place);

  return byImportance(
    dimensions.map((dimension, index) => {
      const levels = someLevels(dimension, CURVE_LEVELS);
      const averages = levels.map((level) => {
        const places = background.map((place) => place.with(index, level));
        const [likeliest, ...drawn] = rates.map((rate) => mean(places.map(rate)));
        return { likeliest, drawn };
      });
      const curve = averages.map(({ likeliest, drawn }, at): Influence['curve'][number] => {
        const reach = Z_95 * deviation(drawn);
        const interval: Interval = [Math.max(0, likeliest - reach), Math.min(1, likeliest + reach)];
        return { value: dimension.levels[levels[at]], winRate: likeliest, interval };
      });
      const [bottom, top] = extremes(curve).map((at) => averages[at]);
      const swing = top.likeliest - bottom.likeliest;
      const error = deviation(top.drawn.map((rate, draw) => rate - bottom.drawn[draw]));
      return { path: dimension.path, curve, swing, clear: swing > clearErrors(curve.length) * error };
    }),
  );
}

/** Ranks by a metric as by a win rate. A number is first scaled to vary no more than a win does. */
export function rankMetric(
  rank: typeof rankGrid,
  dimensions: Dimension[],
  measured: { place: Place; folds: Mean[] }[],
  isRate: boolean,
): MetricInfluence[] {
  const pooled = (means: Mean[]): Mean => means.reduce((all, each) => all.merge(each), new Mean());
  const points = measured.map(({ folds }) => pooled(folds)).filter(({ count }) => count > 0);
  const all = pooled(points);
  const reach =
    points.reduce((most, { value }) => Math.max(most, 1.05 * Math.abs(value - all.value)), Math.sqrt(all.variance)) ||
    1;
  const [zero, span] = isRate ? [0, 1] : [all.value - reach, 2 * reach];
  const scaled = measured.map(({ place, folds }) => ({
    place,
    folds: folds.map(({ count, total }) => ({ wins: (total - zero * count) / span, runs: count })),
  }));
  return rank(dimensions, scaled).map(({ curve, swing, ...rest }) => ({
    ...rest,
    swing: swing * span,
    curve: curve.map(({ value, winRate, interval: [low, high] }) => ({
      value,
      mean: zero + winRate * span,
      interval: [zero + low * span, zero + high * span],
    })),
  }));
}
