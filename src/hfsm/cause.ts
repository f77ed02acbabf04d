import type { Cause, Rule } from './definition.ts';

const shared: Cause = { kind: 'start', rule: null, ended: null, detail: null };

export function causeOf(kind: Cause['kind'], rule: Cause['rule'], ended: Cause['ended'], detail: string | null): Cause {
  shared.kind = kind;
  shared.rule = rule;
  shared.ended = ended;
  shared.detail = detail;
  return shared;
}

/** `seeEnemy and not lowHealth`; empty for a rule that always matches. */
export function describeConditions({ when = [], unless = [], after }: Rule): string {
  return [...when, ...unless.map((name) => `not ${name}`), ...(after ? [`after ${after}`] : [])].join(' and ');
}

/** One sentence. `from` is the old schedule, or null. */
export function describeCause({ kind, rule, ended, detail }: Cause, from: string | null): string {
  const choice = rule
    ? `${rule.urgent ? 'urgent ' : ''}rule ${rule.id} matched (${describeConditions(rule) || 'always'})`
    : {
        start: 'the machine started',
        redirect: `the enter action ${detail} passed control on`,
        onFail: 'this is its fail schedule',
        none: 'no rule offers a schedule',
      }[kind as Exclude<Cause['kind'], 'rule'>];
  if (!ended) return `${choice[0].toUpperCase()}${choice.slice(1)}.`;
  const ending = {
    done: 'finished',
    failed: `failed (${detail})`,
    interrupted: `was interrupted by ${detail?.replace(/^!/, 'the end of ')}`,
    outranked: 'was outranked',
    stateChanged: 'ended with the change of state',
  }[ended];
  return `${from ?? 'The schedule'} ${ending}; ${choice}.`;
}
