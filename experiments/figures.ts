import type { Overrides } from '../src/core/commands.ts';
import type { GenerateOptions } from '../src/scene/generate/index.ts';
import type { Estimate } from './estimates.ts';
import type { Sample } from './probes.ts';
import type { Kind, Trial } from './trial.ts';

export interface Setting {
  kind: Kind;
  team: string;
  /** A shipped scene other than that of the kind, and what the generator must add to match it. */
  scene?: string;
  generated?: GenerateOptions;
  overrides?: Overrides;
  probe?: Trial['probe'];
  staging?: Trial['staging'];
  swap?: boolean;
  /** Times the usual number of runs. */
  effort?: number;
}

/** Runs a setting on the shipped scene of its kind, or on generated buildings: always on the same seeds. */
export type Measure = (setting: Setting) => Promise<Sample[]>;

export interface Figure extends Estimate {
  label: string;
  unit: '%' | 'x' | 'points' | 's';
  /** Null for a figure that is only context. */
  target: { text: string; met: boolean } | null;
}

const show = (limit: number, unit: Figure['unit']): string =>
  unit === 'x' ? `${limit.toFixed(2)}x` : `${Math.round(limit * 1e4) / 100}${unit === 'points' ? ' points' : '%'}`;
export const atLeast = (label: string, estimate: Estimate, limit: number, unit: Figure['unit']): Figure => ({
  label,
  ...estimate,
  unit,
  target: { text: `at least ${show(limit, unit)}`, met: estimate.value >= limit },
});
export const atMost = (label: string, estimate: Estimate, limit: number, unit: Figure['unit']): Figure => ({
  label,
  ...estimate,
  unit,
  target: { text: `at most ${show(limit, unit)}`, met: estimate.value <= limit },
});
export const context = (label: string, estimate: Estimate, unit: Figure['unit']): Figure => ({
  label,
  ...estimate,
  unit,
  target: null,
});

export type Claim = (measure: Measure) => Promise<Figure[]>;
