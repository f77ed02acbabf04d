import type { JSX } from 'preact';
import { valuesText } from '../../lab/wording.ts';
import { OutOfDate } from '../ui/out-of-date.tsx';
import type { Conditions } from '../work/types.ts';
import type { Work } from '../work/work.ts';

/** The values that a result was run with, and whether they still hold. */
export function RanWith({ work, result }: { work: Work; result: Conditions }): JSX.Element {
  return (
    <p class="lab-ran-with">
      <OutOfDate work={work} result={result} />
      This was run with {valuesText(result.values) || 'no tuned values'}.
    </p>
  );
}
