import { BRAIN_DEFINITIONS, PUPPET } from '../behaviour/brains.ts';
import { CONDITION_WORDS } from '../behaviour/conditions.ts';
import { BLAST_SLOTS, type PluginRoom } from '../components/plugin-stores.ts';
import type { World } from '../components/world.ts';
import type { Brain, Weapon } from '../core/definitions.ts';
import { InputError, unknownName } from '../core/errors.ts';
import { compile, type Machine, type MachineDefinition } from '../hfsm/index.ts';
import type { Extensions, Plugin } from './extensions.ts';
import { readExtensions } from './read-extensions.ts';
import type { Role } from './role.ts';
import { defineSquadBrain, findUnclaimedStates } from './squad-brain.ts';
import { toRecord, type Vocabulary } from './vocabulary.ts';

export interface Catalogue {
  roles: Readonly<Record<string, Role>>;
  weapons: Readonly<Record<string, Weapon>>;
  words: Vocabulary;
  /** The room that a mind needs, to run any of the machines. */
  mindSize: { words: number; schedules: number };
  pluginRoom: PluginRoom;
  /** The flat brain is the control for experiments, so nothing that is added changes it. */
  definitionFor(role: string, brain: Brain): MachineDefinition<World>;
  machineFor(role: string, brain: Brain | 'external'): Machine<World>;
}

/** The shipped roles and weapons with a scene's and its plugins' added. Machines are compiled when first asked for. */
export function createCatalogue(extensions: Extensions = {}, plugins: readonly Plugin[] = []): Catalogue {
  const words = readExtensions(extensions, plugins);
  const machines = new Map<string, Machine<World>>();
  let unclaimed: string[] | undefined;
  const definitionFor = (name: string, brain: Brain): MachineDefinition<World> => {
    const role = words.roles.get(name);
    if (!role) throw new InputError(unknownName('role', name, [...words.roles.keys()]));
    unclaimed ??= findUnclaimedStates(words);
    return brain === 'flat' ? BRAIN_DEFINITIONS.flat : defineSquadBrain(role, words, unclaimed);
  };
  return {
    roles: toRecord(words.roles),
    weapons: toRecord(words.weapons),
    words,
    mindSize: {
      words: CONDITION_WORDS.length + Math.ceil(words.conditions.size / 32),
      schedules: words.schedules.size,
    },
    pluginRoom: { numbers: words.numbers.size, blasts: plugins.length > 0 ? BLAST_SLOTS : 0 },
    definitionFor,
    machineFor(role, brain) {
      const key = brain === 'squad' ? `squad ${role}` : brain;
      const machine = machines.get(key) ?? compile(brain === 'external' ? PUPPET : definitionFor(role, brain));
      machines.set(key, machine);
      return machine;
    },
  };
}
