import type { Job, Outcome } from '../../lab/runner.ts';
import type { PluginStamp } from '../stamps.ts';

export const QUEUE_NAME = 'heistlab';

/** Seconds that a scene or a reply outlives a study that died without tidying up. */
export const EXPIRY = 600;

/** Data only: a job names its plugins, and never carries them. */
export interface QueueJob extends Pick<Job, 'overrides' | 'firstSeed' | 'count'> {
  version: string;
  plugins: PluginStamp[];
  /** The key of the packed scene, which all jobs of a scene share. */
  sceneKey: string;
  /** The key of the list on which the study waits. */
  replyTo: string;
}

export type Answer = { outcomes: Outcome[] } | { refused: string };
export type Reply = Answer & { jobId: string };

/** A worker tells its threads in its connection's name, which Redis forgets when the worker dies. */
export function workerName(threads: number): string {
  return `threads-${threads}`;
}

export function threadsOf(connectionName = ''): number {
  return Number(/threads-(\d+)$/.exec(connectionName)?.[1] ?? 1);
}
