import type { Overrides, ParameterValue, TimedCommand } from '../../core/commands.ts';
import type { Explanation } from '../../lab/explain/types.ts';
import type { ForecastUpdate } from '../../lab/forecast.ts';
import type { ProfileResult } from '../../lab/profile.ts';
import type { LabResult } from '../../lab/results.ts';
import type { FindResult, Totals, TuneResult } from '../../lab/types.ts';
import type { Draft } from './draft.ts';

// All of this is stored in the browser as it stands. A change to it needs a migration.

/** One state of a piece of work: all that fixes its run. */
export interface Step {
  /** What led to it, to follow "Undo the". */
  label: string;
  draft: Draft;
  /** The version of the file or shipped scene that `draft` descends from, if that is known. */
  base: Draft | null;
  seed: number;
  /** The values in force from the first tick. Later ones are among the commands. */
  overrides: Overrides;
  commands: readonly TimedCommand[];
  /** Where the playhead was left. */
  tick?: number;
  /** The agent that the user was driving there. */
  driven?: string;
}

/** What a result was run with. */
export interface Conditions {
  sceneHash: string;
  values: Overrides;
}

export interface ListedRun {
  seed: number;
  group?: string;
  /** Those that the study varied. */
  values: Overrides;
  winner: string | null;
  /** Why it ended, or the error that stopped it. */
  ending: string;
  seconds: number | null;
}

/** A study as it is shown and saved. It holds its own scene, so its runs play whatever has been edited since. */
export interface Study extends Conditions {
  kind: LabResult['kind'];
  finishedAt: number;
  draft: Draft;
  teams: string[];
  runs: ListedRun[];
  runsCsv: Blob;
  agentsCsv: Blob;
  /** Null if it was cancelled or failed; the runs made until then are kept. */
  findings: {
    charts: string;
    report: string;
    /** The files that the report's commands play, by name, unless the user has them already. */
    attachments: [name: string, content: string | Uint8Array][];
    tuned?: Pick<TuneResult, 'best' | 'params'>;
  } | null;
}

/** What the last slider did to the odds. `values` are those after it. */
export interface Forecast extends Conditions {
  path: string;
  title: string;
  from: ParameterValue;
  to: ParameterValue;
  before: Overrides;
  update: ForecastUpdate | null;
}

/** The odds from one tick of a run. */
export interface Futures extends Conditions {
  seed: number;
  tick: number;
  /** The values and commands that were in force there, in words. */
  changes: string[];
  totals: Totals;
}

/** The answer to a question about many runs. Like a study, it holds its own scene. */
export interface Answered<Result> extends Conditions {
  draft: Draft;
  result: Result;
}

/** The latest of each kind. */
export interface Answers {
  find?: Answered<FindResult>;
  explain?: Answered<Explanation>;
  profile?: Answered<ProfileResult>;
}

export interface WorkData {
  /** Where it comes from: see `subjects.ts`. Versions of one piece of work share it. */
  subject: string;
  /** Tells it from other versions in the list of recent work. */
  note?: string;
  steps: readonly Step[];
  /** The present step. Those after it can be redone. */
  index: number;
  /** Newest first. */
  studies: readonly Study[];
  answers?: Answers;
  forecast?: Forecast;
  /** Newest first. They outlive changes to the run, so that the odds before and after one can be compared. */
  futures?: readonly Futures[];
  /** The text last downloaded, to know it again if it turns up in the watched file. */
  downloaded?: string;
}
