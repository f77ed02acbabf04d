import { randomStream } from '../core/random.ts';
import { type Dimension, type Place, someLevels } from './dimensions.ts';
import { wilson, Z_95 } from './intervals.ts';
import { deviation, lowest, mean, times } from './numbers.ts';
import { type Evidence, Surface } from './search/surface.ts';
import type { Influence, Interval } from './types.ts';

const CURVE_LEVELS = 7;
const DRAWS = 40;
const FITS = 6;
const BACKGROUND_PLACES = 48;
/** More than two, because the highest and the lowest level were picked for being far apart. */
const CLEAR_ERRORS = 3;

export interface Measured extends Evidence {
  place: Place;
}

function extremes(curve: Influence['curve']): [bottom: number, top: number] {
  const indices = [...curve.keys()];
  return [lowest(indices, (index) => curve[index].winRate), lowest(indices, (index) => -curve[index].winRate)];
}

function byImportance(influences: Influence[]): Influence[] {
  return influences.sort((a, b) => b.swing - a.swing);
}

/** A grid holds every combination, so plain averages tell one parameter from another. */
export function rankGrid(dimensions: Dimension[], measured: Measured[]): Influence[] {
  return byImportance(
    dimensions.map(({ path, levels }, index) => {
      const groups = levels.map((): Measured[] => []);
      for (const point of measured) groups[point.place[index]].push(point);
      const curve = groups.map((group, level) => {
        // Points share their seeds and may repeat each other's runs, so together they are sure to be worth only one.
        const [wins, runs] = [mean(group.map((point) => point.wins)), mean(group.map((point) => point.runs))];
        return { value: levels[level], winRate: runs === 0 ? 0 : wins / runs, interval: wilson(wins, runs) };
      });
      const [bottom, top] = extremes(curve).map((level) => curve[level]);
      return { path, curve, swing: top.winRate - bottom.winRate, clear: top.interval[0] > bottom.interval[1] };
    }),
  );
}

/** In a sample every parameter changes at once, so a fitted surface takes their effects apart. */
export function rankSample(dimensions: Dimension[], measured: Measured[]): Influence[] {
  const surface = new Surface(dimensions.map(({ levels }) => levels.length));
  for (const point of measured) surface.add(point.place, point);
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
      return { path: dimension.path, curve, swing, clear: swing > CLEAR_ERRORS * error };
    }),
  );
}
