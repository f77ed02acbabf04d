import type { JSX } from 'preact';
import type { Conditions } from '../work/types.ts';
import type { Work } from '../work/work.ts';

const CHANGES = { scene: 'The scene has been edited since.', values: 'The tuned values have changed since.' };

/** Marks a result whose scene or values are no longer the work's. */
export function OutOfDate({ work, result }: { work: Work; result: Conditions }): JSX.Element | null {
  const change = work.changeSince(result);
  return change && <strong class="out-of-date">Out of date. {CHANGES[change]} </strong>;
}
