import type { System } from '../components/contracts.ts';
import { PHASES, SQUAD_PHASES, SQUAD_REVIEW_EVERY } from '../components/phases.ts';
import type { World as GameWorld } from '../components/world.ts';
import type { Query } from '../ecs/query.ts';
import type { Registry } from '../ecs/registry.ts';
import type { Declarations } from '../plugins/vocabulary.ts';
import { wearOff } from '../systems/wear-off.ts';

/** A system with its query looked up. All have one shape, which keeps the loop over them cheap. */
interface Stage {
  query: Query | null;
  run: NonNullable<System['run']> | null;
  each: NonNullable<System['each']> | null;
}

export interface Program {
  plain: readonly Stage[];
  reviewing: readonly Stage[];
}

const NO_ENTITIES: readonly number[] = [];

/** Every system of a game, in the order in which it runs. */
export function orderSystems({ systems, components }: Declarations): [name: string, system: System][] {
  const timed = [...components].flatMap(([name, { timed: wears }]) =>
    wears ? [[`${name} wears off`, wearOff(name)] as const] : [],
  );
  const all = [...timed, ...systems];
  const ahead = (name: string): [string, System][] =>
    all.flatMap(([other, system]): [string, System][] =>
      system.before === name ? [...ahead(other), [other, system]] : [],
    );
  const isFree = ({ before }: System): boolean => before === undefined || !systems.has(before);
  return Object.keys(PHASES).flatMap((phase) =>
    all.flatMap(([name, system]): [string, System][] =>
      system.phase === phase && isFree(system) ? [...ahead(name), [name, system]] : [],
    ),
  );
}

export function createProgram(declared: Declarations, registry: Registry): Program {
  const systems = orderSystems(declared).map(([, system]) => system);
  const toStage = ({ query, run, each }: System): Stage => ({
    query: query ? registry.query(query) : null,
    run: run ?? null,
    each: each ?? null,
  });
  return {
    plain: systems.filter(({ phase }) => !SQUAD_PHASES.includes(phase)).map(toStage),
    reviewing: systems.map(toStage),
  };
}

export function runProgram(world: GameWorld, { plain, reviewing }: Program): void {
  const stages = world.run.tick[0] % SQUAD_REVIEW_EVERY === 1 ? reviewing : plain;
  for (let at = 0; at < stages.length; at++) {
    const { query, run, each } = stages[at];
    const entities = query === null ? NO_ENTITIES : query.ids;
    if (query !== null && entities.length === 0) continue;
    if (run !== null) run(world, entities);
    else for (let i = 0; i < entities.length; i++) each?.(world, entities[i]);
  }
}
