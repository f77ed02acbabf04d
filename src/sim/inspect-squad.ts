import type { World as GameWorld } from '../components/world.ts';
import { capitalised } from '../core/names.ts';
import {
  activeConditions,
  conditionIndex,
  hasCondition,
  type Machine,
  type MachineDefinition,
  type Minds,
  statePath,
} from '../hfsm/index.ts';
import type { CompiledRule } from '../hfsm/machine.ts';
import { isWaiting } from '../hfsm/timers.ts';
import { goalOfSquad } from '../mechanics/goals.ts';
import { agentOf } from '../mechanics/lookup.ts';
import { idOf } from '../mechanics/report.ts';
import { memberOf } from '../mechanics/squads.ts';
import type { World } from './world.ts';

function reportRules(
  machine: Machine<GameWorld>,
  minds: Minds,
  squad: number,
  rules: readonly CompiledRule<GameWorld>[],
): SquadRule[] {
  const isSet = (name: string): boolean => hasCondition(minds, squad, conditionIndex(machine, name));
  return rules.map((rule) => {
    const { id, go = '', when = [], unless = [], after } = rule.source;
    const missing = when.filter((name) => !isSet(name));
    // A tactic that is switched off, or must wait, is not asked whether it could begin.
    const isUnasked = missing.includes(`${go}IsOn`) || missing.includes('rested');
    return {
      id,
      go,
      missing: missing.filter((name) => !isUnasked || name !== `can${capitalised(go)}`),
      forbidden: unless.filter(isSet),
      waitsFor: isWaiting(rule, minds, squad) ? (after ?? null) : null,
    };
  });
}

function inspectMachine(machine: Machine<GameWorld>, minds: Minds, squad: number): SquadMachineInsight {
  const state = statePath(machine, minds, squad);
  const leaf = machine.statesByName.get(state.at(-1) ?? '');
  const exits =
    leaf?.goRules.filter(({ target, source: { reenter } }) => reenter || !target || !leaf.lineage.includes(target)) ??
    [];
  return {
    definition: machine.definition,
    state,
    conditions: activeConditions(machine, minds, squad),
    exits: reportRules(machine, minds, squad, exits),
  };
}

/** The two machines of an agent's squad as they stand, with what keeps each from every step that it could take next. */
export function inspectSquad(world: World, id: string): SquadInsight {
  const { role, squad: squads, tactical } = world.components;
  const squad = role.squad[agentOf(world, id)];
  return {
    number: squad - world.lastAgent,
    members: Array.from({ length: squads.size[squad] }, (_, i) => idOf(world, memberOf(world, squad, i))),
    tactics: tactical.has[squad] ? inspectMachine(world.game.squadMachine, world.squadMinds, squad) : null,
    barred: [...world.catalogue.words.tactics.keys()].filter((name) =>
      world.game.hooks.forbidsTactic.some((forbids) => forbids(world, squad, name)),
    ),
    plan: squads.posted[squad] ? null : inspectMachine(goalOfSquad(world, squad).plan, world.planMinds, squad),
  };
}

/** A rule that could fire in the present state, and what it lacks. */
export interface SquadRule {
  id: string;
  go: string;
  missing: string[];
  forbidden: string[];
  /** Its `after`, until that time has passed. */
  waitsFor: number | string | null;
}

export interface SquadMachineInsight {
  definition: MachineDefinition<GameWorld>;
  state: readonly string[];
  conditions: string[];
  exits: SquadRule[];
}

export interface SquadInsight {
  /** From 1, as `squad` in its `tactic` and `plan` events. */
  number: number;
  members: string[];
  /** The tactics that a `forbidsTactic` hook rules out now. */
  barred: string[];
  /** Null for a team with another brain than `squad`, and for defenders at their posts. */
  tactics: SquadMachineInsight | null;
  plan: SquadMachineInsight | null;
}
