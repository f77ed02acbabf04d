import { randomStream } from '../core/random.ts';
import { type Dimension, type Place, someLevels } from './dimensions.ts';
import { wilson, Z_95 } from './intervals.ts';
import { deviation, lowest, mean, times } from './numbers.ts';
import { type Evidence, Surface, totalOf } from './search/surface.ts';
import type { Influence, Interval, SweepResult } from './types.ts';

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
  const indices = [...curve.keys()];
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
        return { ...totalOf(folds), rates: folds.map(share), points: points.length };
      });
      const curve = averages.map((average, level) => {
        const winRate = share(average);
        const worth = (winRate * (1 - winRate)) / uncertainty(average.rates) || 0;
        const runs = Math.max(average.runs / average.points, Math.min(average.runs, worth));
        return { value: levels[level], winRate, interval: wilson(winRate * runs, runs) };
      });
      const [bottom, top] = extremes(curve).map((level) => averages[level]);
      const swing = share(top) - share(bottom);
      const variance = uncertainty(top.rates.map((rate, fold) => rate - bottom.rates[fold]));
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
