import type { Plugin } from '../../api/plugin.ts';
import type { Scene } from '../../scene/index.ts';
import { rulesOf } from '../profile.ts';
import { type PatternTally, shareOf } from './patterns.ts';
import type { Evidence } from './suspects.ts';
import type { Pattern, RunToWatch } from './types.ts';

/** The score of a role none of whose own rules fires. */
const GRAVITY = 0.5;

const isPart = (condition: string): boolean => /^part[A-Z]/.test(condition);

/** Roles whose own rules never fire, with the conditions that they wait for in vain. `held` is by role. */
export function idleRules(
  scene: Scene,
  plugins: readonly Plugin[],
  { roles, side }: Evidence,
  held: Map<string, Set<string>>,
  { losses, wins }: PatternTally,
  watch: RunToWatch[],
): Pattern[] {
  return roles.flatMap((role): Pattern | [] => {
    const own = side.includes(role.team) ? rulesOf(scene, plugins, role).filter((rule) => rule.own) : [];
    const lackedBy = ({ rule }: (typeof own)[number]): string[] =>
      (rule.when ?? []).filter((name) => !held.get(role.role)?.has(name));
    // A rule for a part has nothing to do in a scene that never calls for its tactic.
    const idle = own.filter((each) => role.neverFired.includes(each.id) && !lackedBy(each).some(isPart));
    if (idle.length === 0) return [];
    const lacking = new Set(idle.flatMap(lackedBy));
    const aims = [...new Set(idle.map(({ rule }) => rule.run ?? rule.go))].join(', ');
    const reason = lacking.size > 0 ? `; never seen to hold: ${[...lacking].join(', ')}` : '';
    return {
      kind: 'sign',
      topic: 'idleRule',
      text: `Of the ${role.role}'s own rules, those for ${aims} never fire on ${role.team} (${idle.map(({ id }) => id).join(', ')}${reason})`,
      score: (GRAVITY * idle.length) / (own.length + 1),
      losses: shareOf(losses, losses),
      wins: shareOf(wins, wins),
      watch,
    };
  });
}
