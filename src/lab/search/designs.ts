import type { Place } from '../dimensions.ts';
import { sum, times } from '../numbers.ts';

const SWAPS_PER_CELL = 4;
const MOST_SWAPS = 20_000;

/** Every combination, the last dimension changing fastest. `sizes` are the dimensions' numbers of levels. */
export function grid(sizes: number[]): Place[] {
  return sizes.reduce<Place[]>((places, size) => places.flatMap((place) => times(size, (at) => [...place, at])), [[]]);
}

/** A Latin hypercube, its columns made as unrelated as swaps can, so that no effect passes for another's. */
export function spread(sizes: number[], count: number, random: () => number): Place[] {
  const pick = (below: number): number => Math.floor(random() * below);
  const swap = (column: number[], a: number, b: number): void => {
    [column[a], column[b]] = [column[b], column[a]];
  };
  const columns = sizes.map(() => {
    const column = times(count, (rank) => (rank + 0.5) / count - 0.5);
    for (let last = count - 1; last > 0; last--) swap(column, last, pick(last + 1));
    return column;
  });
  const products = columns.map((a) => columns.map((b) => sum(a.map((value, row) => value * b[row]))));

  for (let tries = Math.min(MOST_SWAPS, SWAPS_PER_CELL * count * sizes.length); tries > 0; tries--) {
    const [chosen, a, b] = [pick(sizes.length), pick(count), pick(count)];
    const moved = columns[chosen][b] - columns[chosen][a];
    const changes = columns.map((other, index) => (index === chosen ? 0 : moved * (other[a] - other[b])));
    if (sum(changes.map((change, index) => change * (2 * products[chosen][index] + change))) >= 0) continue;
    swap(columns[chosen], a, b);
    for (const [index, change] of changes.entries()) {
      products[chosen][index] += change;
      products[index][chosen] += change;
    }
  }
  return times(count, (row) => sizes.map((size, index) => Math.floor((columns[index][row] + 0.5) * size)));
}
