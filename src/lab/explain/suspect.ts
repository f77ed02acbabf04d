import type { Overrides } from '../../core/commands.ts';
import type { Job } from '../runner.ts';
import type { Trial } from './types.ts';

/** Something to play without. */
export interface Suspect extends Pick<Trial, 'subject' | 'name'> {
  /** Every scene has such a thing, so finding that it matters says less. */
  isRoutine?: boolean;
  /** Null if that turns out to change nothing. */
  prepare(): Prepared | null;
}

interface Prepared {
  name?: string;
  job: Pick<Job, 'scene' | 'overrides' | 'without'>;
  with: Overrides | null;
  /** It looks like a mistake before any run, so a few unlucky pairs do not end its test. */
  isOdd?: boolean;
}
