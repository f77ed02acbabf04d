import type { Overrides } from './commands.ts';

/** The id of the `<script type="application/json">` in which `heistlab open` hands the page an `Opened`. */
export const OPENED_ELEMENT = 'heistlab-opened';

/** Paths from the page. */
export const OPENED_URLS = {
  /** The bytes of the scene or trace. */
  file: 'opened/file',
  /** With `?path=`, a file that the scene refers to. */
  beside: 'opened/beside',
  /** Server-sent events, whose data is a `Change`. */
  changes: 'opened/changes',
};

/** After `scene`, fetch the file again. After `plugin`, reload the page. */
export type Change = 'scene' | 'plugin';

export interface Subject {
  /** A shipped scene has no file to fetch. */
  kind: 'shipped' | 'scene' | 'trace';
  /** The name of the shipped scene, or the file as the user wrote it. */
  file: string;
  seed: number;
  overrides: Overrides;
  /** A moment to open at, and an agent to select. */
  tick?: number;
  agent?: string;
}

export interface Opened extends Subject {
  /** The file's whole path, by which the browser tells the work on it from that on another of the same name. */
  path: string;
  /** URLs of modules whose default export is a plugin. */
  plugins: string[];
  /** What the lab's files cite: Heistlab's version, stamped with the plugins. */
  version: string;
  /** What a command needs, beside the scene, seed and overrides, to play the same run. */
  replayArguments: string[];
}
