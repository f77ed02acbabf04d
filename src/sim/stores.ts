import { addComponent } from 'bitecs';
import { NOTE_SIZE } from '../api/kit/squads.ts';
import { type Component, ofEveryAgent } from '../components/definition.ts';
import { type Counts, createRunStores, type RunStores } from '../components/run-stores.ts';
import type { Components, World as GameWorld, Resources } from '../components/world.ts';
import { buildInArena } from '../ecs/arena.ts';
import { carveColumns } from '../ecs/component.ts';
import { type Layout, Registry } from '../ecs/registry.ts';
import { shaped } from '../ecs/shaped.ts';
import { createMinds, type Machine, type MindsSize, resetMind } from '../hfsm/index.ts';
import type { Catalogue } from '../plugins/catalogue.ts';
import type { Declarations } from '../plugins/vocabulary.ts';
import type { World } from './world.ts';

/** The last entity id of each range. */
interface Census extends Omit<Counts, 'entities'> {
  lastAgent: number;
  lastSquad: number;
  lastEntity: number;
}

type Stores = RunStores & Pick<World, 'registry' | 'components' | 'resources' | 'minds' | 'squadMinds' | 'planMinds'>;

/** The declared components, and those that hold the plugins' numbers and notes. */
function componentsOf({ components, numbers, blackboard }: Declarations): [string, Component][] {
  const held: [string, Component][] = [];
  if (numbers.size > 0) held.push(['numbers', ofEveryAgent({ values: ['float', numbers.size] })]);
  if (blackboard.size > 0)
    held.push(['blackboard', { of: 'squad', all: true, fields: { notes: ['float', blackboard.size * NOTE_SIZE] } }]);
  return [...components, ...held];
}

function layoutsOf(declared: Declarations, { lastAgent, lastSquad, lastEntity }: Census): Layout[] {
  const ranges = {
    agent: { first: 1, last: lastAgent, owners: 'agents' },
    squad: { first: lastAgent + 1, last: lastSquad, owners: 'squads' },
    any: { first: 1, last: lastEntity, owners: "the world's own entities (kit.spawn gives a spare one)" },
  };
  return componentsOf(declared).map(([name, { fields = {}, of = 'any' }]) => ({ name, fields, ...ranges[of] }));
}

function squadMindSize(machines: readonly Machine<GameWorld>[], { lastSquad }: Census): MindsSize {
  return { capacity: lastSquad + 1, words: Math.max(...machines.map(({ words }) => words)), schedules: 0 };
}

export function createStores(catalogue: Catalogue, census: Census): { stores: Stores; memory: Uint8Array } {
  const { words } = catalogue;
  const { squadMachine, goals } = catalogue.game();
  const layouts = layoutsOf(words, census);
  return buildInArena((arena): Stores => {
    const registry = new Registry(arena, layouts, census.lastEntity + 1);
    return {
      registry,
      components: registry.stores as unknown as Components,
      resources: shaped(
        [...words.resources].map(([name, fields]) => [name, carveColumns(arena, fields, 1)]),
      ) as unknown as Resources,
      ...createRunStores(arena, { ...census, entities: census.lastEntity + 1 }),
      minds: createMinds({ capacity: census.lastAgent + 1, ...catalogue.mindSize() }, arena.ints),
      squadMinds: createMinds(squadMindSize([squadMachine], census), arena.ints),
      planMinds: createMinds(
        squadMindSize(
          goals.map(({ plan }) => plan),
          census,
        ),
        arena.ints,
      ),
    };
  });
}

/** Gives a bare entity the components that every agent, or every squad, has. */
export function outfit(world: World, entity: number, kind: 'agent' | 'squad'): void {
  for (const [name, { of, all }] of componentsOf(world.catalogue.words)) {
    if (all && of === kind) addComponent(world, entity, world.registry.stores[name]);
  }
}

/** Leaves the entity bare, with nothing pointing at it, so that whoever has it next inherits nothing. */
export function vacate(world: World, entity: number): void {
  world.registry.strip(world, entity);
  world.registry.forget(entity);
  for (const minds of entity <= world.lastAgent ? [world.minds] : [world.squadMinds, world.planMinds])
    resetMind(minds, entity);
}
