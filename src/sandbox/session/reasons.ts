import { CONDITIONS, type ConditionName } from '../../behaviour/conditions.ts';
import type { WhyNot } from '../../hfsm/explain.ts';

/** What a condition says, in words. A plugin's own has only its name. */
export function meaningOf(condition: string): string {
  return Object.hasOwn(CONDITIONS, condition) ? CONDITIONS[condition as ConditionName] : `${condition} holds`;
}

/** For the conditions whose absence says more than their meaning denied. */
const ABSENCES = new Map<string, string>([
  ['allyDown', 'it has no fallen patient: nobody in its squad is down, unclaimed and within its reach'],
  ['allyHurt', 'it has no badly hurt patient'],
] satisfies [ConditionName, string][]);

/** The answer to "why not?" as sentences with no condition names. `state` is the agent's high state. */
export function plainReasons({ obstacle, verdict, rules: [rule] }: WhyNot, state: string): string[] {
  if (state === 'KNOCK') return ['It is knocked down itself.'];
  if (state === 'DEAD') return ['It is dead.'];
  if (obstacle === 'resting') return ['It tried this a moment ago, and waits before trying again.'];
  if (obstacle !== 'conditions') return [verdict];
  // Without one it picks no patient, so the other conditions would mislead.
  if (rule.missing.includes('hasMedkit')) return ['It has no medkit.'];
  const missing = rule.missing.map((name) => ABSENCES.get(name) ?? `it would do so only if ${meaningOf(name)}`);
  return [...missing, ...rule.forbidden.map(meaningOf)].map((text) => `${text[0].toUpperCase()}${text.slice(1)}.`);
}
