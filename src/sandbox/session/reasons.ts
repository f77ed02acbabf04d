import type { SimEvent } from '../../core/events.ts';
import type { WhyNot } from '../../hfsm/explain.ts';
import { absenceOf, type Glossary, meaningOf, OF_AGENTS, OF_SQUADS } from './meanings.ts';

/** In a longer rule, the conditions that must be absent are only its small print. */
const SHORT_RULE = 3;
// The parts of the kernel's sentence. A recording holds that and no machine, so it is the one source for every run.
const CHOICE = /(?:^|; )(?:urgent )?rule .+ matched \((.*)\)\.$/i;
const INTERRUPTION = / was interrupted by (the end of )?(.+?);/;

function sentence(text: string): string {
  return `${text[0].toUpperCase()}${text.slice(1)}.`;
}

function conditionsInWords(list: string, glossary: Glossary): string {
  if (list === 'always') return 'no earlier rule applies';
  const all = list.split(' and ');
  const held = all.filter((name) => !name.startsWith('not '));
  const clauses = (all.length > SHORT_RULE && held.length > 0 ? held : all).map((name) =>
    held.includes(name) ? meaningOf(name, glossary) : absenceOf(name.slice('not '.length), glossary),
  );
  return clauses.filter((clause) => !clauses.some((other) => other.startsWith(`${clause} and `))).join('; ');
}

/** Why an event happened, with no condition names. Empty if it has no cause. */
export function plainCause(event: SimEvent): string {
  if (!('because' in event)) return '';
  const glossary = event.type === 'tactic' ? OF_SQUADS : OF_AGENTS;
  const [, ended, interrupt] = INTERRUPTION.exec(event.because) ?? [];
  const [, conditions] = CHOICE.exec(event.because) ?? [];
  const trigger = interrupt && (ended ? absenceOf : meaningOf)(interrupt, glossary);
  const choice = conditions && conditionsInWords(conditions, glossary);
  const parts = trigger && choice?.includes(trigger) ? [choice] : [trigger, choice].filter(Boolean);
  return parts.map(sentence).join(' ') || event.because;
}

/** The answer to "why not?" as sentences with no condition names. `state` is the agent's high state. */
export function plainReasons({ obstacle, verdict, rules: [rule] }: WhyNot, state: string): string[] {
  if (state === 'KNOCK') return ['It is knocked down itself.'];
  if (state === 'DEAD') return ['It is dead.'];
  if (obstacle === 'resting') return ['It tried this a moment ago, and waits before trying again.'];
  if (obstacle !== 'conditions') return [verdict];
  // Without one it picks no patient, so the other conditions would mislead.
  if (rule.missing.includes('hasMedkit')) return [sentence(absenceOf('hasMedkit'))];
  const missing = rule.missing.map((name) => absenceOf(name));
  return [...missing, ...rule.forbidden.map((name) => meaningOf(name))].map(sentence);
}
