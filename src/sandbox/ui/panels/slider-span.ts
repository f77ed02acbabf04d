/** A slider reaches this many times its value, since a range may be thousands of times wider. */
const REACH = 4;
const STEPS = 100;

/** The part of a range that a slider covers around a value, and a round step for it. */
export function spanOf(
  [least, most]: readonly [number, number],
  value: number,
  whole: boolean,
): { min: number; max: number; step: number } {
  const reach = Math.max(REACH * Math.abs(value), value === 0 || most - least <= 10 ? 10 : 0);
  const [low, max] = [Math.max(least, -reach), Math.min(most, reach)];
  const step = Math.max(Number(`1e${Math.round(Math.log10((max - low) / STEPS || 1))}`), whole ? 1 : 0);
  // A slider's stops are counted from its low end.
  return { min: +(Math.ceil(+(low / step).toFixed(6)) * step).toPrecision(12), max, step };
}
