import type { EventCause, SimEvent } from '../../core/events.ts';
import { capitalised } from '../../core/names.ts';
import type { WhyNot } from '../../hfsm/explain.ts';
import type { Rule } from '../../hfsm/index.ts';
import { absenceOf, durationOf, type Glossaries, type Glossary, meaningOf } from './meanings.ts';

/** In a longer rule, the conditions that must be absent are only its small print. */
const SHORT_RULE = 3;

export function sentence(text: string): string {
  return `${capitalised(text)}.`;
}

function ruleInWords({ when, unless, after }: EventCause, glossary: Glossary): string {
  if (when.length + unless.length === 0 && after === undefined) return 'no earlier rule applies';
  const absent = when.length + unless.length > SHORT_RULE && when.length > 0 ? [] : unless;
  const clauses = [
    ...when.map((name) => meaningOf(name, glossary)),
    ...absent.map((name) => absenceOf(name, glossary)),
    ...(after === undefined ? [] : [`it had been in its state for ${durationOf(after, glossary)}`]),
  ];
  return clauses.filter((clause) => !clauses.some((other) => other.startsWith(`${clause} and `))).join('; ');
}

function interruptInWords(interrupt: string, glossary: Glossary): string {
  return interrupt.startsWith('!') ? absenceOf(interrupt.slice(1), glossary) : meaningOf(interrupt, glossary);
}

/** Why an event happened, with no condition names. Empty if it has no cause. */
export function plainCause(event: SimEvent, glossaries: Glossaries): string {
  if (!('because' in event)) return '';
  const cause = 'cause' in event && event.cause;
  // A plugin's event gives only a clause.
  if (!cause) return 'text' in event && event.because ? sentence(event.because.replace(/\.$/, '')) : event.because;
  const glossary = event.type === 'tactic' || event.type === 'plan' ? glossaries.squads : glossaries.agents;
  const trigger = cause.ended === 'interrupted' && cause.detail ? interruptInWords(cause.detail, glossary) : '';
  const choice = cause.kind === 'rule' ? ruleInWords(cause, glossary) : '';
  // What ended the old schedule is no reason for the new one, and would read as one.
  const ending =
    choice && trigger ? `it broke off ${('from' in event && event.from) || 'what it was doing'}: ${trigger}` : trigger;
  const parts = choice.includes(trigger) ? [choice] : [choice, ending];
  return parts.filter(Boolean).map(sentence).join(' ') || event.because;
}

/** The answer to "why not?" as sentences with no condition names. `state` is the agent's high state. */
export function plainReasons(
  { obstacle, verdict, rules: [rule] }: WhyNot,
  state: string,
  glossary: Glossary,
): string[] {
  if (state === 'KNOCK') return ['It is knocked down itself.'];
  if (state === 'DEAD') return ['It is dead.'];
  if (obstacle === 'resting') return ['It tried this a moment ago, and waits before trying again.'];
  if (obstacle !== 'conditions') return [verdict];
  // Without one it picks no patient, so the other conditions would mislead.
  if (rule.missing.includes('hasMedkit')) return [sentence(absenceOf('hasMedkit', glossary))];
  const missing = rule.missing.map((name) => absenceOf(name, glossary));
  return [...missing, ...rule.forbidden.map((name) => meaningOf(name, glossary))].map(sentence);
}

/** A whole rule as a sentence. */
export function describeRule({ when = [], unless = [], after, go, run, do: action }: Rule, glossary: Glossary): string {
  const clauses = [
    ...when.map((name) => meaningOf(name, glossary)),
    ...unless.map((name) => absenceOf(name, glossary)),
  ];
  if (after !== undefined) clauses.push(`it has been in the state for ${durationOf(after, glossary)}`);
  const deed = go ? `go to ${go}` : run ? `run ${run}` : `do ${action}`;
  return sentence(`${deed} ${clauses.length > 0 ? `when ${clauses.join('; ')}` : 'if no earlier rule applies'}`);
}
