import type { Plugin } from '../../api/plugin.ts';
import type { Scene } from '../../scene/index.ts';
import { catalogueFor } from '../../scene/resolve/behaviour.ts';
import { type RoleProfile, rulesOf } from '../profile.ts';
import { settingSuspects } from './settings.ts';
import type { Suspect } from './suspect.ts';
import type { LeftOutRule } from './without-rule.ts';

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
  addedBy: string | null;
  /** Only roles with a tree of their own were seen to follow it. */
  isApart: boolean;
  falls: number;
}

/** Such as `the scene's guardian rule`, `the medic rule` or `the shared rule`. */
function titleOf({ tree, addedBy, isApart }: SeenRule): string {
  if (addedBy) return tree ? `the ${addedBy}'s ${tree} rule` : `the ${addedBy}'s rule`;
  return `the ${tree ?? (isApart ? 'shipped' : 'shared')} rule`;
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
    const rules = rulesOf(scene, plugins, role);
    const isApart = catalogueFor(scene.extensions, plugins).roles[role.tree].ownTree === true;
    for (const [place, { id, state, text, own, addedBy, rule }] of rules.entries()) {
      // Falling and dying are not choices.
      const isForced = state === 'global' || state === 'KNOCK' || rule.go === 'KNOCK';
      if (isForced || role.neverFired.includes(id)) continue;
      const tree = own ? role.tree : null;
      const alikeAfter = rules.slice(place + 1).filter((each) => each.text === text && each.state === state).length;
      const key = JSON.stringify([tree, state, text, alikeAfter]);
      const entry = seen.get(key) ?? { teams, tree, state, text, alikeAfter, addedBy, isApart, falls: 0 };
      entry.isApart &&= isApart;
      entry.falls += fallRules.get(`${role.tree} ${id}`) ?? 0;
      seen.set(key, entry);
    }
  }
  return [...seen.values()];
}

/** What to test, the likeliest first. */
export function suspectsOf(scene: Scene, plugins: readonly Plugin[], evidence: Evidence, allRules: boolean): Suspect[] {
  const { team, side, foes, tactics } = evidence;
  const ofRule = (rule: SeenRule): Suspect => {
    const { teams, tree, state, text, alikeAfter } = rule;
    const without = { teams, tree, state, text, alikeAfter };
    return {
      subject: 'rule',
      name: `${titleOf(rule)} "${text}" in ${state}, for ${teams.join(' and ')}`,
      prepare: () => ({ job: { scene, overrides: {}, without }, with: null }),
    };
  };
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
    ({ addedBy, text }) => addedBy && own.every((rule) => rule.text !== text),
  );
  const shared = own.filter(({ tree, addedBy }) => tree === null && !addedBy).sort((a, b) => b.falls - a.falls);
  const settings = settingSuspects(scene, plugins);
  return [
    ...own.filter(({ addedBy }) => addedBy).map(ofRule),
    ...settings.filter(({ isRoutine }) => !isRoutine),
    ...[...tactics].map(ofTactic),
    ...own.filter(({ tree, addedBy }) => tree !== null && !addedBy).map(ofRule),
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
