import { BRAIN_DEFINITIONS, PUPPET } from '../behaviour/brains.ts';
import { CONDITION_WORDS } from '../behaviour/conditions.ts';
import { STATES } from '../behaviour/states.ts';
import type { World } from '../components/world.ts';
import type { Brain, Weapon } from '../core/definitions.ts';
import { InputError, unknownName } from '../core/errors.ts';
import { compile, type Machine, type MachineDefinition, type State, setCondition } from '../hfsm/index.ts';
import type { Extensions, Plugin } from './extensions.ts';
import { readExtensions, type Vocabulary } from './read-extensions.ts';
import type { Role } from './role.ts';

export interface Catalogue {
  roles: Readonly<Record<string, Role>>;
  weapons: Readonly<Record<string, Weapon>>;
  /** The room that a mind needs, to run any of the machines. */
  mindSize: { words: number; schedules: number };
  definitionFor(role: string, brain: Brain): MachineDefinition<World>;
  machineFor(role: string, brain: Brain | 'external'): Machine<World>;
}

function toRecord<Value>(entries: Iterable<[string, Value]>): Record<string, Value> {
  // With no prototype, a name such as `constructor` is only a name.
  return Object.setPrototypeOf(Object.fromEntries(entries), null);
}

/** The added states that a role's rules lead to, with those around and inside them. */
function statesUsedBy(role: Role, { states }: Vocabulary): Set<string> {
  const used = new Set<string>(Object.keys(STATES));
  for (const name of used) {
    const { parent, initial, rules = [] } = states.get(name) as State;
    const own = Object.hasOwn(role.rules, name) ? role.rules[name] : [];
    for (const next of [parent, initial, ...[...own, ...rules].map((rule) => rule.go)])
      if (next !== undefined && states.has(next)) used.add(next);
    for (const [child, state] of states) if (state.parent === name && !(name in STATES)) used.add(child);
  }
  return used;
}

function defineSquadBrain(role: Role, words: Vocabulary): MachineDefinition<World> {
  const own = statesUsedBy(role, words);
  const anyone = new Set([...words.roles.values()].flatMap((other) => [...statesUsedBy(other, words)]));
  // A state that no role leads to stays in, so that `check` can report it.
  const states = [...words.states]
    .filter(
      ([name, { parent = '' }]) => own.has(name) || (!anyone.has(name) && (own.has(parent) || !anyone.has(parent))),
    )
    .map(([name, state]): [string, State] => [
      name,
      Object.hasOwn(role.rules, name) ? { ...state, rules: [...role.rules[name], ...(state.rules ?? [])] } : state,
    ]);
  const base = BRAIN_DEFINITIONS.squad;
  const definition = { ...base, states: toRecord(states), schedules: toRecord(words.schedules) };
  if (words.conditions.size === 0) return definition;
  const names = [...words.conditions.keys()];
  const tests = [...words.conditions.values()];
  const added = Array.from({ length: Math.ceil(names.length / 32) }, (_, word) =>
    names.slice(word * 32, word * 32 + 32),
  );
  return {
    ...definition,
    conditions: [...CONDITION_WORDS, ...added],
    gatherConditions(world: World, agent: number): void {
      base.gatherConditions?.(world, agent);
      for (let i = 0; i < tests.length; i++)
        setCondition(world.minds, agent, CONDITION_WORDS.length * 32 + i, tests[i](world, agent));
    },
  };
}

/** The shipped roles and weapons with a scene's and its plugins' added. Machines are compiled when first asked for. */
export function createCatalogue(extensions: Extensions = {}, plugins: readonly Plugin[] = []): Catalogue {
  const words = readExtensions(extensions, plugins);
  const machines = new Map<string, Machine<World>>();
  const definitionFor = (name: string, brain: Brain): MachineDefinition<World> => {
    const role = words.roles.get(name);
    if (!role) throw new InputError(unknownName('role', name, [...words.roles.keys()]));
    return brain === 'flat' ? BRAIN_DEFINITIONS.flat : defineSquadBrain(role, words);
  };
  return {
    roles: toRecord(words.roles),
    weapons: toRecord(words.weapons),
    mindSize: {
      words: CONDITION_WORDS.length + Math.ceil(words.conditions.size / 32),
      schedules: words.schedules.size,
    },
    definitionFor,
    machineFor(role, brain) {
      const key = brain === 'squad' ? `squad ${role}` : brain;
      const machine = machines.get(key) ?? compile(brain === 'external' ? PUPPET : definitionFor(role, brain));
      machines.set(key, machine);
      return machine;
    },
  };
}
