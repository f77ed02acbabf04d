import type { Plugin } from '../api/plugin.ts';
import type { Overrides, ParameterValue } from '../core/commands.ts';
import type { Moment } from './ask/watch.ts';
import type { SceneDetail } from './detail.ts';
import type { Row, RunFailure, Runner } from './runner.ts';

export type Interval = [low: number, high: number];

export interface Progress {
  done: number;
  /** The runs foreseen; with `precision`, an estimate. */
  total: number;
}

export interface LabOptions {
  /** The first seed. Default 1. */
  seed?: number;
  /** Default: this thread. */
  runner?: Runner;
  plugins?: Plugin[];
  /** The call rejects with the signal's reason. */
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
  /** Called in a fixed order. While its promise is pending no further job starts. */
  onRow?: (row: Row) => void | Promise<void>;
  /** Adds `details` to the result, which a report needs. */
  details?: boolean;
  /** Figures of one's own: an expression for each name. */
  metrics?: Record<string, string>;
}

export interface Expectation {
  team: string;
  low: number;
  high: number;
}

export interface MetricExpectation {
  metric: string;
  low?: number;
  high?: number;
}

/** A row of a table, by column name. */
export type CsvRecord = Record<string, string>;

export interface RecordedRun {
  run: CsvRecord;
  /** Without these, the run is left out of `details`. */
  agents?: CsvRecord[];
}

export interface BatchOptions extends LabOptions {
  /** For each scene. Default 200; with `precision`, the most to run (default: no cap). */
  runs?: number;
  /** Runs until every team's interval reaches no further than this to either side. */
  precision?: number;
  expect?: (Expectation | MetricExpectation)[];
  /** Expressions that no event may match. */
  never?: string | string[];
  /** Gives `onRow` the events that match this, for `eventTable`. */
  events?: string;
  /** The runs in the unfinished tables of this batch. They are checked and counted, not run again. */
  done?: Iterable<RecordedRun> | AsyncIterable<RecordedRun>;
  /** The version that they must cite, if the tables were given another than Heistlab's. */
  doneVersion?: string;
}

export interface CompareOptions extends LabOptions {
  variant: Overrides;
  runs?: number;
  /** Whether to say what changed in behaviour. Default true. */
  profile?: boolean;
}

export interface FindOptions extends Omit<LabOptions, 'details' | 'metrics'>, Pick<BatchOptions, 'events'> {
  where: string;
  /** Fields, or any expressions, by whose values to count the matches. */
  by?: string[];
  /** For each scene. Default 200. */
  runs?: number;
  /** The most moments to return. Default 10,000. */
  limit?: number;
}

/** A list of values, or a range, which a grid walks by `step`. */
export type Axis =
  { path: string; values: ParameterValue[] } | { path: string; from: number; to: number; step?: number };

export interface SweepOptions extends LabOptions {
  vary: Axis[];
  /** For each point and scene. */
  runs?: number;
  /** This many points spread evenly over the axes, in place of the full grid. */
  sample?: number;
}

export type Target = { team: string; rate: number } | { metric: string; value: number };

export interface TuneOptions extends LabOptions {
  vary: Axis[];
  target?: Target | Target[];
  /** A team or a metric. */
  maximize?: string;
  /** The most that the varied traits may add up to. */
  budget?: number;
  /** The most runs for the search, over all scenes. Default 12,000 for a target, and 4,000 to maximize. */
  maxRuns?: number;
  /** Further runs, for each scene, on unused seeds. Default 1,000. To confirm a target, it may use the search's too. */
  validationRuns?: number;
}

/** What it takes to repeat a result. */
export interface Citation {
  version: string;
  /** Of several scenes: their hashes, joined by `+`. */
  sceneHash: string;
  scene: string;
  seed: number;
  overrides: Overrides;
}

export interface Rate {
  wins: number;
  winRate: number;
  interval: Interval;
}

/** Means over the runs that had bystanders. */
export interface BystanderHarm {
  present: number;
  hurt: number;
  down: number;
  /** The share of a run's bystanders who were hurt, and its interval. */
  hurtShare: number;
  interval: Interval;
}

export interface MetricFigure {
  /** A rate is a metric that is true or false. */
  kind: 'rate' | 'number';
  /** Those in which it has a value. */
  runs: number;
  mean: number | null;
  interval: Interval;
  lowest: { seed: number; value: number } | null;
  highest: { seed: number; value: number } | null;
}

export interface MetricDifference {
  /** Variant minus base; null if either side has no value. */
  difference: number | null;
  interval: Interval;
  clear: boolean;
}

export interface Matches {
  where: string;
  matchedRuns: number;
  /** Of the runs, those with a match. */
  share: number;
  interval: Interval;
  matches: number;
  /** The first of them, by scene, seed and tick. */
  moments: (Moment & { scene: string })[];
}

export interface FindResult extends Matches, Citation, Pick<Totals, 'runs' | 'failed' | 'failures'> {
  kind: 'find';
  by: string[];
  /** For each combination of the values of `by`, the commonest first. */
  counts: { values: unknown[]; matches: number; runs: number }[];
}

export interface Totals {
  /** Runs that ended. Those that threw are in `failed`, and in no rate. */
  runs: number;
  agentTicks: number;
  timeouts: number;
  draws: number;
  meanSeconds: number;
  /** Those that can win. Allies each count a win that they share. */
  teams: Record<string, Rate>;
  bystanders?: BystanderHarm;
  metrics?: Record<string, MetricFigure>;
  failed: number;
  /** The first of those that threw. */
  failures: (RunFailure & { scene: string })[];
}

/** Of several scenes, a result is their pool, and `scenes` holds each one's own. */
export interface Pooled<Each> extends Citation {
  scenes?: Each[];
  details?: SceneDetail[];
}

export interface BatchResult extends Totals, Pooled<BatchResult> {
  kind: 'batch';
  expectations?: (Expectation & Rate & { scene: string; met: boolean })[];
  metricExpectations?: (Required<MetricExpectation> & MetricFigure & { scene: string; met: boolean })[];
  never?: (Matches & { met: boolean })[];
  precision?: { asked: number; reached: boolean };
}

export interface TeamDifference {
  /** Variant minus base. */
  difference: number;
  interval: Interval;
  gained: number;
  lost: number;
  /** Whether the interval leaves out zero. */
  clear: boolean;
}

export interface Flip {
  scene: string;
  seed: number;
  base: string | null;
  variant: string | null;
}

/** Something that works in the scene and not in a variant of it, such as the route to a vault. */
export interface VariantWarning {
  message: string;
  /** The values with which it was found. */
  values: Overrides[];
}

export interface BehaviourChange {
  team: string;
  role: string;
  /** A state or schedule is a share of the role's time. The others are for one agent in one run. */
  kind: 'state' | 'schedule' | 'rule' | 'failure' | 'figure';
  name: string;
  base: number;
  variant: number;
  /** Of variant minus base, widened for the number of things compared. */
  interval: Interval;
}

export interface CompareResult extends Pooled<CompareResult> {
  kind: 'compare';
  with: Overrides;
  /** What each of those values is in the base; null where agents or scenes differ in it, or it is not given. */
  without: Record<string, ParameterValue | null>;
  base: BatchResult;
  variant: BatchResult;
  /** Seeds that ended on both sides. */
  pairs: number;
  teams: Record<string, TeamDifference>;
  metrics?: Record<string, MetricDifference>;
  /** What clearly changed in the profile of each role. Of several scenes, only each one's own result has it. */
  behaviour?: BehaviourChange[];
  flips: number;
  /** The first 1,000 seeds with another winner. */
  flipped: Flip[];
  failed: number;
  warnings: VariantWarning[];
}

export interface SweepPoint extends BatchResult {
  values: Overrides;
}

export interface Influence {
  path: string;
  /** The win rate along this parameter, averaged over the others. */
  curve: { value: ParameterValue; winRate: number; interval: Interval }[];
  /** The highest rate of the curve minus its lowest. */
  swing: number;
  /** Whether the swing is more than noise would give. */
  clear: boolean;
}

export interface MetricInfluence extends Omit<Influence, 'curve'> {
  curve: { value: ParameterValue; mean: number; interval: Interval }[];
}

export interface SweepResult extends Pooled<SweepResult> {
  kind: 'sweep';
  sampled: boolean;
  points: SweepPoint[];
  /** For each team, the parameters that clearly matter and then the others, each from the largest swing. */
  ranking: Record<string, Influence[]>;
  metricRanking?: Record<string, MetricInfluence[]>;
  failed: number;
  warnings: VariantWarning[];
}

export interface Validation extends Rate {
  runs: number;
  timeouts: number;
  firstSeed: number;
}

export interface TunedAim extends Pick<MetricFigure, 'kind' | 'runs' | 'mean' | 'interval'> {
  name: string;
  isTeam: boolean;
  target: number | null;
  /** How near the target the whole interval must be. */
  tolerance: number;
  verdict: TuneResult['verdict'];
}

export interface TuneResult extends Pooled<{ scene: string; sceneHash: string; validation: Validation }> {
  kind: 'tune';
  /** The first team that was aimed at, or else the scene's first that can win. */
  team: string;
  /** That team's. Null when maximising, or aiming only at metrics. */
  target: number | null;
  /** Each team and metric that was aimed at, as the validation measured it. */
  aims: TunedAim[];
  /** Every metric, as the validation measured it. */
  metrics?: Totals['metrics'];
  budget: number | null;
  best: Overrides;
  /** `best` on top of `overrides`: all that it takes to get the validated rate again. */
  params: Overrides;
  /** By the search, with the validations that it gave up; the last one's runs come on top. */
  runsUsed: number;
  validation: Validation;
  /**
   * With a target: `reached` when the validation's whole interval is within 3 points of it, `unconfirmed` when only its
   * rate is, `unreachable` when the ranges do not seem to hold it, and otherwise `missed`. Of several targets, it is the worst.
   */
  verdict: 'reached' | 'unconfirmed' | 'missed' | 'unreachable' | null;
  /** Of several scenes: the furthest from the target, or the lowest. */
  worstScene: string | null;
  /** Both are of the first aim, be it a metric. The measured rate of each round of the search. */
  history: { runs: number; winRate: number; interval: Interval }[];
  /** The fitted win rate along each parameter, the others held at `best`. */
  curves: { path: string; points: { value: ParameterValue; winRate: number }[] }[];
  failed: number;
  failures: Totals['failures'];
  warnings: VariantWarning[];
}

export interface FuturesOptions extends Omit<LabOptions, 'details'> {
  runs?: number;
}
