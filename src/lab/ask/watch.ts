import type { Point } from '../../core/vec3.ts';
import type { Story } from '../explain/story.ts';
import type { RoleRun } from './profile-run.ts';

// What a job asks to be told of each run, and what it is told. Both are plain data.

export interface EventSearch {
  where: string;
  /** Expressions by whose values to count the matches. */
  by?: string[];
  /** The most moments to return for a run. */
  keep: number;
  /** Gives each moment every field. */
  whole?: boolean;
}

export interface Watch {
  metrics?: Record<string, string>;
  searches?: EventSearch[];
  profile?: boolean;
  /** The team whose story to tell. */
  story?: string;
}

export interface Moment {
  seed: number;
  tick: number;
  agent: string | null;
  event: string;
  team: string | null;
  room: string | null;
  schedule: string | null;
  /** Where it happened, or where its agent was. */
  at: Point | null;
  fields?: Record<string, unknown>;
}

export interface Found {
  matches: number;
  moments: Moment[];
  /** The values of `by`, as JSON, and how many matches had them. */
  groups: [values: string, matches: number][];
}

/** Null leaves the run out. */
export type MetricValue = number | boolean | null;

export interface Seen {
  metrics?: Record<string, MetricValue>;
  /** One for each search. */
  found?: Found[];
  profile?: RoleRun[];
  story?: Story;
  /** The fields of the plugins' events that were asked about. */
  addedFields?: string[];
}
