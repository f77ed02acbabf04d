import { checkOptions, InputError } from '../core/errors.ts';
import type { Scene } from '../scene/index.ts';
import { batch } from './batch.ts';
import { isUnmet } from './expectations.ts';
import { openerFor } from './replay.ts';
import { summarise } from './summary.ts';
import type { BatchOptions, BatchResult } from './types.ts';

export interface BehaviourOptions extends Omit<BatchOptions, 'expect'> {
  /** For a team's win rate or a metric, by name: the lowest and highest that will do. */
  expect?: Record<string, readonly [low: number, high: number]>;
  /** Added to the commands in a failure, such as `['--plugin', 'grenadier.js']`. */
  replayArguments?: string[];
}

/** A batch for a test runner: it rejects, with the commands that open what went wrong, unless all is as expected. */
export async function expectBehaviour(scenes: Scene | Scene[], options: BehaviourOptions): Promise<BatchResult> {
  checkOptions('expectBehaviour', options, ['never', 'expect', 'replayArguments']);
  const expect = Object.entries(options.expect ?? {}).map(([team, [low, high]]) => ({ team, low, high }));
  if (expect.length + [options.never ?? []].flat().length === 0) {
    throw new InputError('expectBehaviour needs `never` or `expect`, or it could not fail.');
  }
  const result = await batch(scenes, { ...options, expect });
  if (isUnmet(result) || result.failed > 0)
    throw new Error(summarise(result, openerFor(scenes, options.replayArguments)));
  return result;
}
