import type { Answer, LabResult } from './results.ts';
import type { Totals, VariantWarning } from './types.ts';
import { count, percent, valuesText } from './wording.ts';

const VALUES_LISTED = 3;

function share({ timeouts, runs }: Pick<Totals, 'timeouts' | 'runs'>): string {
  return `${timeouts.toLocaleString('en')} of ${count(runs, 'run')} (${percent(runs && timeouts / runs)})`;
}

function timeoutTexts(result: Exclude<LabResult, { kind: 'batch' }>): string[] {
  const start = 'Time ran out, and nobody won, in';
  if (result.kind === 'tune') {
    return result.validation.timeouts > 0 ? [`${start} ${share(result.validation)} of the validation.`] : [];
  }
  if (result.kind === 'league')
    return [...(result.timeouts > 0 ? [`${start} ${share(result)}.`] : []), ...result.notes];
  if (result.kind === 'compare') {
    const { base, variant } = result;
    if (base.timeouts + variant.timeouts === 0) return [];
    return [`${start} ${share(base)} of the base and ${share(variant)} of the variant.`];
  }
  const late = result.points.filter(({ timeouts }) => timeouts > 0);
  if (late.length === 0) return [];
  const worst = late.reduce((a, b) => (b.timeouts / b.runs > a.timeouts / a.runs ? b : a));
  const where = `${late.length} of ${count(result.points.length, 'point')}`;
  return [`${start} runs at ${where}: most with ${valuesText(worst.values)}, in ${share(worst)}.`];
}

function warningText({ message, values }: VariantWarning): string {
  const more = values.length > VALUES_LISTED ? ` and ${values.length - VALUES_LISTED} more` : '';
  return `Warning: with ${values.slice(0, VALUES_LISTED).map(valuesText).join('; ')}${more}: ${message}`;
}

/** What would make a study's win rates mean something else than they seem to. */
export function cautionTexts(result: LabResult | Answer): string[] {
  return 'warnings' in result ? [...timeoutTexts(result), ...result.warnings.map(warningText)] : [];
}
