import type { Overrides } from '../../core/commands.ts';
import type { Point } from '../../core/vec3.ts';
import type { Citation, Interval, LabOptions, Rate, TeamDifference, Totals } from '../types.ts';

export interface ExplainOptions extends Pick<LabOptions, 'seed' | 'runner' | 'plugins' | 'signal' | 'onProgress'> {
  /** Unless given, the first that can win. */
  team?: string;
  /** For the associations. Default 500. A test of a cause takes from a fifth to three times as many. */
  runs?: number;
  /** False stops after the associations. */
  causes?: boolean;
  /** Tests every rule that fired, and not only the likely ones. */
  allRules?: boolean;
  /** Called with the result so far: once with the associations, and then after each test and turning point. */
  onUpdate?: (result: Explanation) => void;
}

export interface RunToWatch {
  seed: number;
  tick?: number;
  agent?: string | null;
}

export interface Share {
  runs: number;
  share: number;
  interval: Interval;
}

export interface Observation {
  topic: string;
  text: string;
  losses: Share;
  wins: Share;
  /** Losses in which it is so. */
  watch: RunToWatch[];
}

/** An association sets the losses apart from the wins. A sign is amiss in itself. */
export interface Pattern extends Observation {
  kind: 'association' | 'sign';
  /** What findings are ranked by. It has no unit. */
  score: number;
}

/** A paired test: the same seeds, without one thing. Its `difference` is the team's win rate without it, less that with it. */
export interface Trial extends TeamDifference {
  subject: 'tactic' | 'rule' | 'setting';
  /** What was taken away. */
  name: string;
  pairs: number;
  /** The values that do the same on the command line, if any can. */
  with: Overrides | null;
  /** Losses that were won without it. */
  watch: RunToWatch[];
}

/** A thing without which the team clearly wins more. */
export interface Cause extends Trial {
  kind: 'cause';
  text: string;
  score: number;
}

export type Finding = Pattern | Cause;

export interface TurningPoint {
  seed: number;
  /** The team's odds at each end of the stretch in which they fell most. */
  before: Rate & { tick: number };
  after: Rate & { tick: number };
  /** Whether the fall is more than noise. If not, the stretch is only the last that was tried. */
  clear: boolean;
  /** What happened in between, if the fall is clear. */
  events: { tick: number; agent: string | null; text: string }[];
}

export interface Explanation extends Citation, Pick<Totals, 'runs' | 'failed' | 'failures'> {
  kind: 'explain';
  team: string;
  /** Its only enemy, if that is set up just as it is. A rule or tactic that both have is then no cause. */
  twin: string | null;
  rate: Rate;
  /** Runs that it did not win, and those by how they ended. */
  losses: number;
  endings: Record<string, number>;
  /** The first of the three lists below, together, the most important first. */
  findings: Finding[];
  causes: Cause[];
  signs: Pattern[];
  associations: Pattern[];
  /** The commonest route, first fall and alarm of the losses. None of it is a claim. */
  outline: Observation[];
  /** How many facts were compared, and how many tests planned. Each set is corrected for its number. */
  questions: { facts: number; trials: number };
  trials: Trial[];
  /** What was not tested, past the limit on tests. */
  untested: string[];
  turningPoints: TurningPoint[];
  /** Where the first of the side fell, in the first runs. */
  firstFalls: { won: boolean; at: Point }[];
  /** False in an update. */
  complete: boolean;
}
