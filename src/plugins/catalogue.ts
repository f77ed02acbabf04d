import type { Extensions, Plugin } from '../api/plugin.ts';
import { type AgentDefinition, FLAT, PUPPET } from '../behaviour/brains.ts';
import type { Game } from '../components/game.ts';
import type { World } from '../components/world.ts';
import type { Weapon } from '../core/definitions.ts';
import { InputError, unknownName } from '../core/errors.ts';
import { toRecord } from '../core/records.ts';
import { compile, type Machine, type MindsSize } from '../hfsm/index.ts';
import type { TacticsMachine } from '../squad/tactics-machine.ts';
import { conditionsUsedBy, defineAgent, fitted, testingEveryTick } from './agent-machines.ts';
import { buildGame, buildTactics, liftedConditions } from './build-game.ts';
import { layOutConditions } from './condition-layout.ts';
import { BUILT_IN_BRAINS } from './declare.ts';
import { renamed } from './make-way.ts';
import { defineOwnBrain } from './own-brain.ts';
import { readExtensions, vocabularyOf } from './read-extensions.ts';
import { defineSquadBrain, findUnclaimedStates } from './squad-brain.ts';
import type { Role, Vocabulary } from './vocabulary.ts';

/** A whole game: the shipped one with a scene's and its plugins' additions. Each part is put together when first asked for. */
export interface Catalogue {
  roles: Readonly<Record<string, Role>>;
  weapons: Readonly<Record<string, Weapon>>;
  words: Vocabulary;
  brains: readonly string[];
  tactics(): TacticsMachine;
  game(): Game;
  /** The room that a mind needs, to run any of the machines. */
  mindSize(): Omit<Required<MindsSize>, 'capacity'>;
  /** The flat brain is the control for experiments, so nothing that is added changes it. */
  definitionFor(role: string, brain: string): AgentDefinition;
  /** `brain` may also be `external`. */
  machineFor(role: string, brain: string): Machine<World>;
}

function once<Value>(make: () => Value): () => Value {
  let value: Value | undefined;
  return () => (value ??= make());
}

/** The flat brain stands in for the shared tree, and so for no other. */
const followsRole = (role: Role | undefined, brain: string): boolean =>
  brain === 'squad' || (brain === 'flat' && role?.ownTree === true);

export function createCatalogue(extensions: Extensions = {}, plugins: readonly Plugin[] = []): Catalogue {
  const words = readExtensions(extensions, plugins);
  const layout = layOutConditions(words);
  const machines = new Map<string, Machine<World>>();
  const unclaimed = once(() => findUnclaimedStates(words));
  const tactics = once(() => buildTactics(words, layout));

  function definitionFor(name: string, brain: string): AgentDefinition {
    const role = words.roles.get(name);
    if (!role) throw new InputError(unknownName('role', name, [...words.roles.keys()]));
    const own = words.brains.get(brain);
    if (own) return defineOwnBrain(brain, own, words, layout);
    if (!followsRole(role, brain)) {
      const shipped = renamed(vocabularyOf(), words.aside);
      return defineAgent(fitted(brain === 'flat' ? FLAT : PUPPET, shipped), shipped, layout);
    }
    const definition = defineAgent(defineSquadBrain(role, words, unclaimed()), words, layout);
    // Of the conditions that cost a call in every tick, only those that something names are worked out.
    const lifted = [...liftedConditions(words).values()].map(([, condition]) => condition);
    return testingEveryTick(definition, layout.planFor('tick', new Set([...conditionsUsedBy(definition), ...lifted])));
  }

  return {
    roles: toRecord(words.roles),
    weapons: toRecord(words.weapons),
    words,
    brains: [...BUILT_IN_BRAINS, ...words.brains.keys()],
    tactics,
    game: once(() => buildGame(words, layout, tactics())),
    // One word more, for the timers of rules with `after`, or the options of a brain.
    mindSize: () => ({ words: layout.words.length + 1, schedules: words.schedules.size }),
    definitionFor,
    machineFor(role, brain) {
      const key = followsRole(words.roles.get(role), brain) ? `squad ${role}` : brain;
      const machine = machines.get(key) ?? compile(definitionFor(role, brain));
      machines.set(key, machine);
      return machine;
    },
  };
}
