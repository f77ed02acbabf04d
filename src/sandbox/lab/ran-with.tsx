import type { JSX } from 'preact';
import { valuesText } from '../../lab/wording.ts';
import type { Conditions } from '../work/types.ts';
import type { Work } from '../work/work.ts';

const CHANGES = { scene: 'The scene has been edited since.', values: 'The tuned values have changed since.' };

/** The values that a result was run with, and whether they still hold. */
export function RanWith({ work, result }: { work: Work; result: Conditions }): JSX.Element {
  const change = work.changeSince(result);
  return (
    <p class="lab-ran-with">
      {change && <strong>Out of date. {CHANGES[change]} </strong>}
      Run with {valuesText(result.values) || 'no tuned values'}.
    </p>
  );
}
