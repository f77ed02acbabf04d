export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

export function mean(values: readonly number[]): number {
  return sum(values) / values.length;
}

export function deviation(values: readonly number[]): number {
  const centre = mean(values);
  return Math.sqrt(mean(values.map((value) => (value - centre) * (value - centre))));
}

/** The item with the lowest score; of equals, the first. */
export function lowest<T>(items: readonly T[], score: (item: T) => number): T {
  const scores = items.map(score);
  return items[scores.indexOf(scores.reduce((a, b) => Math.min(a, b)))];
}

export function times<T>(count: number, make: (index: number) => T): T[] {
  return Array.from({ length: count }, (_, index) => make(index));
}

/** The largest of 1, 2 and 5 times a power of ten that is no more than `most`. */
export function roundStep(most: number): number {
  const [digits, exponent] = most.toExponential(9).split('e');
  return Number(`${[5, 2, 1].find((digit) => digit <= Number(digits))}e${exponent}`);
}

/** Drops the dust that adding fractions leaves: 0.30000000000000004 becomes 0.3. */
export function tidy(value: number): number {
  return Number.isInteger(value) ? value + 0 : Number(value.toFixed(10));
}
