import { expect, it } from 'vitest';
import { randomStream } from '../../src/core/random.ts';
import { Baseline } from '../../src/lab/baseline.ts';

/** Pairs in which a result flips `steep` times as often as usual at the narrowest margin, and less at wide ones. */
function drawPairs(random, count, { rate, gain, loss, steep = 1 }) {
  const run = (won, margin) => ({ winners: won ? ['red'] : [], margins: { red: margin } });
  return Array.from({ length: count }, () => {
    const [won, width] = [random() < rate, random()];
    const flips = random() < (won ? loss : gain) * (steep + (2 - 2 * steep) * width);
    return [run(won, won ? width : -width), run(won !== flips, 0)];
  });
}

const baselineOf = (pairs) =>
  new Baseline(
    'red',
    pairs.map(([base]) => base),
  );

it('is sharper when narrow results are the ones that flip', () => {
  const [flat, steep] = [1, 2].map((steep) => {
    const pairs = drawPairs(randomStream(1, 'trials'), 12_000, { rate: 0.5, gain: 0.4, loss: 0.4, steep });
    const baseline = baselineOf(pairs);
    for (const pair of pairs.slice(0, 1000)) baseline.addPair(...pair);
    const [low, high] = baseline.difference().interval;
    return high - low;
  });
  expect(steep / flat).toBeLessThan(0.95);
});

it.each([
  [0.5, 0.5, 0.5, 1],
  [0.5, 0.3, 0.15, 1],
  [0.5, 0.3, 0.15, 2],
  [0.9, 0.4, 0.1, 1],
  [0.9, 0.4, 0.03, 2],
  [0.03, 0.01, 0.5, 1],
  [0.6, 0.01, 0, 1],
])(
  'from a rate of %d, with gains of %d, losses of %d and a slope of %d, holds the truth at every update in 93% of trials',
  (rate, gain, loss, steep) => {
    const truth = (1 - rate) * gain - rate * loss;
    const random = randomStream(1, 'trials');
    let misled = 0;
    for (let trial = 0; trial < 400; trial++) {
      const pairs = drawPairs(random, 3000, { rate, gain, loss, steep });
      const baseline = baselineOf(pairs);
      const isEverWrong = pairs.slice(0, 1000).some((pair, index) => {
        baseline.addPair(...pair);
        if ((index + 1) % 10 !== 0) return false;
        const [low, high] = baseline.difference().interval;
        return truth < low || truth > high;
      });
      if (isEverWrong) misled++;
    }
    expect(misled).toBeLessThanOrEqual(28);
  },
);
