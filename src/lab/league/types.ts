import type { Overrides } from '../../core/commands.ts';
import type { Interval, LabOptions, Pooled, Rate, Totals, VariantWarning } from '../types.ts';

/** Parameters that enter a league as one player. */
export interface Entry {
  name: string;
  params: Overrides;
  /** If `params` has values for both sides: the team whose values enter. */
  team?: string;
}

export interface LeagueOptions extends LabOptions {
  /** Brains by name, and sets of parameters. Default: every brain. */
  brains?: (string | Entry)[];
  /** The two teams that they take over. Default: each scene's first team and its first opponent. */
  teams?: string[];
  /** Seeds for each pair, side and scene. Default 100. */
  runs?: number;
}

export interface Score extends Rate {
  runs: number;
  losses: number;
}

export interface Standing extends Score {
  name: string;
  brain: string;
  /** On the Elo scale: the mean is 1500, and a lead of 400 is odds of ten to one. */
  rating: number;
  ratingInterval: Interval;
}

/** One pair, one way round, in one scene. */
export interface Leg extends Totals {
  scene: string;
  /** Who played each of the two teams, and the first seed that it won. */
  sides: { team: string; name: string; firstWin: number | null }[];
  /** What was set for it. */
  values: Overrides;
}

export interface LeagueResult extends Pooled<LeagueResult> {
  kind: 'league';
  runs: number;
  /** The highest rated first. */
  standings: Standing[];
  /** How the first name did against the second, over both sides. A pair that could not meet is left out. */
  matrix: Record<string, Record<string, Score>>;
  legs: Leg[];
  /** Pairs that could not meet, and values that reached both sides. */
  notes: string[];
  timeouts: number;
  failed: number;
  failures: Totals['failures'];
  warnings: VariantWarning[];
}
