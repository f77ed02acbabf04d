import type { Plugin } from '../../api/plugin.ts';
import { vocabularyOf } from '../../plugins/read-extensions.ts';
import type { Scene } from '../../scene/index.ts';
import { type RoleProfile, rulesOf } from '../profile.ts';
import { settingSuspects } from './settings.ts';
import type { Suspect } from './suspect.ts';
import { type LeftOutRule, ruleText } from './without-rule.ts';

/** Of the shared rules, those under which the side fell most often are tested. */
const SHARED_RULES = 4;

export interface Evidence {
  team: string;
  side: string[];
  foes: string[];
  roles: RoleProfile[];
  tactics: Set<string>;
  /** How many of the side fell under each rule, by `tree id`. */
  fallRules: Map<string, number>;
}

interface SeenRule extends LeftOutRule {
  /** A scene or a plugin wrote it. */
  isAdded: boolean;
  falls: number;
}

function isShipped(state: string, text: string): boolean {
  const { states, roles } = vocabularyOf();
  const lists = [states.get(state)?.rules, ...[...roles.values()].map(({ rules }) => rules[state])];
  return lists.some((rules) => rules?.some((rule) => ruleText(rule) === text));
}

/** The rules that fired on these teams. One that several roles share is listed once. */
function rulesSeen(
  scene: Scene,
  plugins: readonly Plugin[],
  { roles, fallRules }: Evidence,
  teams: string[],
): SeenRule[] {
  const seen = new Map<string, SeenRule>();
  for (const role of roles.filter(({ team, brain }) => teams.includes(team) && brain === 'squad')) {
    for (const { id, text, own, rule } of rulesOf(scene, plugins, role)) {
      const state = id.slice(0, id.lastIndexOf('.'));
      // Falling and dying are not choices.
      const isForced = state === 'global' || state === 'KNOCK' || rule.go === 'KNOCK';
      if (isForced || role.neverFired.includes(id)) continue;
      const tree = own ? role.tree : null;
      const key = JSON.stringify([tree, state, text]);
      const isAdded =
        !isShipped(state, text) ||
        (own &&
          !vocabularyOf()
            .roles.get(role.tree)
            ?.rules[state]?.some((each) => ruleText(each) === text));
      const entry = seen.get(key) ?? { teams, tree, state, text, isAdded, falls: 0 };
      entry.falls += fallRules.get(`${role.tree} ${id}`) ?? 0;
      seen.set(key, entry);
    }
  }
  return [...seen.values()];
}

/** What to test, the likeliest first. */
export function suspectsOf(scene: Scene, plugins: readonly Plugin[], evidence: Evidence, allRules: boolean): Suspect[] {
  const { team, side, foes, tactics } = evidence;
  const ofRule = ({ teams, tree, state, text }: SeenRule): Suspect => ({
    subject: 'rule',
    name: `the ${tree ?? 'shared'} rule "${text}" in ${state}, for ${teams.join(' and ')}`,
    prepare: () => ({ job: { scene, overrides: {}, without: { teams, tree, state, text } }, with: null }),
  });
  const ofTactic = (name: string): Suspect => {
    const overrides = { [`teams.${team}.tactics.${name}`]: false };
    return {
      subject: 'tactic',
      name: `the tactic ${name}`,
      prepare: () => ({ job: { scene, overrides }, with: overrides }),
    };
  };
  const own = rulesSeen(scene, plugins, evidence, side);
  const theirs = rulesSeen(scene, plugins, evidence, foes).filter(
    ({ isAdded, text }) => isAdded && own.every((rule) => rule.text !== text),
  );
  const shared = own.filter(({ tree, isAdded }) => tree === null && !isAdded).sort((a, b) => b.falls - a.falls);
  const settings = settingSuspects(scene, plugins);
  return [
    ...own.filter(({ isAdded }) => isAdded).map(ofRule),
    ...settings.filter(({ isRoutine }) => !isRoutine),
    ...[...tactics].map(ofTactic),
    ...own.filter(({ tree, isAdded }) => tree !== null && !isAdded).map(ofRule),
    ...theirs.map(ofRule),
    ...settings.filter(({ isRoutine }) => isRoutine),
    ...(allRules ? shared : shared.filter(({ falls }) => falls > 0).slice(0, SHARED_RULES)).map(ofRule),
  ];
}

/** The team's only enemy, if the two differ in nothing but names and places. */
export function twinOf({ teams, agents }: Scene, { team, side, foes }: Evidence): string | null {
  const [own, other] = [team, foes[0]].map((name) => {
    const members = agents.filter((agent) => agent.team === name);
    const bodies = members.map((agent) =>
      JSON.stringify({ ...agent, id: 0, team: 0, at: 0, facing: 0, patrol: agent.patrol.length }),
    );
    const rules = teams.find((each) => each.name === name);
    return JSON.stringify([
      { ...rules, name: 0, relations: 0, allies: 0, neutralTo: 0, approaches: rules?.approaches.length },
      bodies.sort(),
    ]);
  });
  return side.length === 1 && foes.length === 1 && own === other ? foes[0] : null;
}
