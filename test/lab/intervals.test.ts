import { expect, test } from 'vitest';
import { pairedInterval, wilson } from '../../src/lab/index.ts';
import { differenceOf, Z_WATCHED } from '../../src/lab/intervals.ts';
import { luck } from './fixtures.ts';

const rounded = (interval, digits) => interval.map((end) => Number(end.toFixed(digits)));

// The reference values are those of `scoreci` and `scoreci.mp` in the R package PropCIs 0.3.0.

test.each([
  [81, 263, [0.2553, 0.3662]],
  [15, 148, [0.0624, 0.1605]],
  [0, 20, [0, 0.1611]],
  [1, 29, [0.0061, 0.1718]],
])("Wilson's interval for %i of %i is the published one", (wins, runs, published) => {
  expect(rounded(wilson(wins, runs), 4)).toEqual(published);
});

test("Tango's interval is the published one", () => {
  expect(rounded(pairedInterval(1, 7, 21), 3)).toEqual([-0.517, -0.026]);
  expect(rounded(pairedInterval(240, 170, 1000), 4)).toEqual([0.0304, 0.1094]);
  expect(rounded(pairedInterval(5, 0, 30), 4)).toEqual([0.0342, 0.3356]);
});

test('an interval keeps its width when no pair disagrees, and stays within -1 to 1 when all do', () => {
  const [low, high] = pairedInterval(0, 0, 50);
  expect(high).toBeCloseTo(3.8415 / 53.8415, 5);
  expect(low).toBe(-high);
  expect(pairedInterval(50, 0, 50)[1]).toBe(1);
  expect(pairedInterval(0, 50, 50)[0]).toBe(-1);
});

test("a difference is clear exactly when McNemar's test says so", () => {
  for (let gained = 0; gained <= 25; gained++) {
    for (let lost = 0; lost <= 25; lost++) {
      expect(differenceOf(gained, lost, 60).clear).toBe((gained - lost) ** 2 > 3.8415 * (gained + lost));
    }
  }
});

/** The tally of one trial after each pair, for two sides with the given chances and luck of their own. */
function* trial(number, pairs, base, variant) {
  let [gained, lost] = [0, 0];
  for (let pair = 1; pair <= pairs; pair++) {
    const seed = number * pairs + pair;
    const change = (luck(seed, 'variant') < variant) - (luck(seed, 'base') < base);
    if (change > 0) gained++;
    if (change < 0) lost++;
    yield [gained, lost, pair];
  }
}

const trials = Array.from({ length: 1000 }, (_, number) => number);

test.each([
  [200, 0.5],
  [200, 0.05],
  [30, 0.7],
])(
  'with %i pairs at %f, sides that differ only in luck are called different in at most 7%% of trials',
  (pairs, rate) => {
    const fooled = trials.filter((number) => differenceOf(...[...trial(number, pairs, rate, rate)].at(-1)).clear);
    expect(fooled.length).toBeLessThanOrEqual(70);
    expect(fooled.length).toBeGreaterThan(10);
  },
);

test('the interval holds a true difference in about 95% of trials', () => {
  const held = trials.filter((number) => {
    const [low, high] = pairedInterval(...[...trial(number, 100, 0.4, 0.6)].at(-1));
    return low <= 0.2 && 0.2 <= high;
  });
  expect(held.length).toBeGreaterThan(930);
  expect(held.length).toBeLessThan(970);
});

test('a forecast watched at every update misleads in at most 7% of trials', () => {
  const fooled = trials.filter((number) =>
    [...trial(number, 600, 0.5, 0.5)].some((tally) => tally[2] % 10 === 0 && differenceOf(...tally, Z_WATCHED).clear),
  );
  expect(fooled.length).toBeLessThanOrEqual(70);
});
