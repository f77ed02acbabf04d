import type { EventCause, SimEvent } from '../../core/events.ts';
import type { WhyNot } from '../../hfsm/explain.ts';
import { absenceOf, type Glossary, meaningOf, OF_AGENTS, OF_SQUADS } from './meanings.ts';

/** In a longer rule, the conditions that must be absent are only its small print. */
const SHORT_RULE = 3;

export function sentence(text: string): string {
  return `${text[0].toUpperCase()}${text.slice(1)}.`;
}

function ruleInWords({ when, unless }: EventCause, glossary: Glossary): string {
  if (when.length + unless.length === 0) return 'no earlier rule applies';
  const absent = when.length + unless.length > SHORT_RULE && when.length > 0 ? [] : unless;
  const clauses = [
    ...when.map((name) => meaningOf(name, glossary)),
    ...absent.map((name) => absenceOf(name, glossary)),
  ];
  return clauses.filter((clause) => !clauses.some((other) => other.startsWith(`${clause} and `))).join('; ');
}

function interruptInWords(interrupt: string, glossary: Glossary): string {
  return interrupt.startsWith('!') ? absenceOf(interrupt.slice(1), glossary) : meaningOf(interrupt, glossary);
}

/** Why an event happened, with no condition names. Empty if it has no cause. */
export function plainCause(event: SimEvent): string {
  if (!('because' in event)) return '';
  const cause = 'cause' in event && event.cause;
  if (!cause) return event.because;
  const glossary = event.type === 'tactic' || event.type === 'plan' ? OF_SQUADS : OF_AGENTS;
  const trigger = cause.ended === 'interrupted' && cause.detail ? interruptInWords(cause.detail, glossary) : '';
  const choice = cause.kind === 'rule' ? ruleInWords(cause, glossary) : '';
  const parts = choice.includes(trigger) ? [choice] : [trigger, choice];
  return parts.filter(Boolean).map(sentence).join(' ') || event.because;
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
