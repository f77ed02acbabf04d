import type { Overrides, ParameterValue } from '../core/commands.ts';
import { InputError } from '../core/errors.ts';
import { roundStep, tidy, times } from './numbers.ts';
import type { Study } from './study.ts';
import type { Axis } from './types.ts';

export const MAX_POINTS = 10_000;
const MAX_DIMENSIONS = 40;

/** About how many steps a range with no step of its own is cut into. */
const FINE_STEPS = 100;

/** A varied parameter, with every value that it may take. */
export interface Dimension {
  path: string;
  levels: ParameterValue[];
}

/** An index into each dimension's levels. */
export type Place = number[];

export function valuesAt(dimensions: Dimension[], place: Place): Overrides {
  return Object.fromEntries(dimensions.map(({ path, levels }, index) => [path, levels[place[index]]]));
}

/** The scene's own schema decides, so counts, magazines and whatever it gains later need no list here. */
function takesFractions(study: Study, path: string, between: number): boolean {
  try {
    study.check({ [path]: between });
    return true;
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

function levelsOf(study: Study, axis: Axis, fine: boolean): ParameterValue[] {
  const { path } = axis;
  if ('values' in axis) {
    if (axis.values.length === 0) throw new InputError(`${path}: the list of values is empty.`);
    for (const value of axis.values) study.check({ [path]: value });
    return [...new Set(axis.values.map((value) => study.typed({ [path]: value })[path]))];
  }
  const { from, to } = axis;
  if (!(from < to)) throw new InputError(`${path}: the range ${from}:${to} is empty; it must run upward.`);
  for (const end of [from, to]) study.check({ [path]: end });
  const whole = Number.isInteger(from) && Number.isInteger(to) && !takesFractions(study, path, from + 0.5);
  if (axis.step === undefined && !whole && !fine) {
    throw new InputError(`${path}: a grid needs a step, as in ${path}=${from}:${to}:${tidy((to - from) / 4)}.`);
  }
  const step = axis.step ?? Math.max(whole ? 1 : 0, fine ? roundStep((to - from) / FINE_STEPS) : 0);
  if (!(step > 0)) throw new InputError(`${path}: the step must be above 0, not ${step}.`);
  const count = Math.floor(tidy((to - from) / step)) + 1;
  if (count > MAX_POINTS) throw new InputError(`${path}: that is ${count} values; the most is ${MAX_POINTS}.`);
  const levels = times(count, (index) => tidy(from + index * step));
  // The best value is often at an end, so a step that the user did not choose may not stop short of it.
  if (axis.step === undefined && levels[count - 1] < to) levels.push(to);
  study.check({ [path]: levels[Math.min(1, count - 1)] });
  return levels;
}

/** Checks the axes against every scene. With `fine`, a range needs no step. */
export function toDimensions(study: Study, axes: Axis[], fine: boolean): Dimension[] {
  if (axes.length === 0) throw new InputError('Name at least one parameter to vary.');
  if (axes.length > MAX_DIMENSIONS) {
    throw new InputError(`That varies ${axes.length} parameters; the most is ${MAX_DIMENSIONS}.`);
  }
  study.refuseRepeats(
    axes.map(({ path }) => path),
    'is varied twice.',
  );
  const dimensions = axes.map((axis) => ({ path: axis.path, levels: levelsOf(study, axis, fine) }));
  // Together, because one path may leave another with no agent to reach.
  for (const end of [0, -1]) {
    study.check(Object.fromEntries(dimensions.map(({ path, levels }) => [path, levels.at(end) as ParameterValue])));
  }
  return dimensions;
}

/** At most `most` levels, evenly spaced from the first to the last. */
export function someLevels({ levels }: Dimension, most: number): number[] {
  const count = Math.min(most, levels.length);
  return times(count, (index) => Math.round((index * (levels.length - 1)) / Math.max(1, count - 1)));
}
