import type { World as GameWorld } from '../../components/world.ts';
import { mapValues } from '../../core/records.ts';
import { describeConditions } from '../../hfsm/cause.ts';
import { compile, type Machine, type Rule } from '../../hfsm/index.ts';
import type { World } from '../../sim/index.ts';

/** A rule that some teams play without. It goes by its words, since its number differs from role to role. */
export interface LeftOutRule {
  teams: string[];
  /** Only agents that follow this role's rules; null for all. */
  tree: string | null;
  state: string;
  text: string;
  /** How many later rules of the state read the same. Counted from the end, since a role's own come first. */
  alikeAfter: number;
}

export function ruleText(rule: Rule): string {
  return `${describeConditions(rule) || 'otherwise'} → ${rule.run ?? rule.go ?? rule.do}`;
}

/** Gives what to call on a world after each reset, which hands every agent its usual machine again. */
export function leavingOut({ teams, tree, state, text, alikeAfter }: LeftOutRule): (world: World) => void {
  const machines = new Map<Machine<GameWorld>, Machine<GameWorld>>();
  function without({ definition }: Machine<GameWorld>): Machine<GameWorld> {
    const states = mapValues(definition.states, (each, name) => {
      if (name !== state) return each;
      const places = (each.rules ?? []).flatMap((rule, place) => (ruleText(rule) === text ? place : []));
      const place = places.at(-1 - alikeAfter);
      return place === undefined ? each : { ...each, rules: each.rules?.toSpliced(place, 1) };
    });
    return compile({ ...definition, states });
  }
  return (world) => {
    for (const [agent, spec] of world.roster.entries()) {
      if (!spec || !teams.includes(spec.team) || spec.tree !== (tree ?? spec.tree)) continue;
      const usual = world.machines[agent];
      world.machines[agent] = machines.get(usual) ?? without(usual);
      machines.set(usual, world.machines[agent]);
    }
  };
}
