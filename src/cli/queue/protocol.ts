import type { Job, Outcome } from '../../lab/runner.ts';
import type { PluginStamp } from '../stamps.ts';

export const QUEUE_NAME = 'heistlab';
export const WORKERS_KEY = `${QUEUE_NAME}:workers`;

/** Seconds that a scene or a reply outlives a study that died without tidying up. */
export const EXPIRY = 600;

/** Data only: a job names its plugins, and never carries them. */
export interface QueueJob extends Omit<Job, 'scene' | 'from'> {
  version: string;
  plugins: PluginStamp[];
  /** The key of the packed scene, which all jobs of a scene share. */
  sceneKey: string;
  /** The key of the list on which the study waits. */
  replyTo: string;
}

/** `refused` is a fault of that worker, and `badInput` one of the study, which any machine would find. */
export type Answer = { outcomes: Outcome[] } | { refused: string } | { badInput: string };
export type Reply = Answer & { jobId: string };
