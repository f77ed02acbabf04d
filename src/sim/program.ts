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
  /** The query's answer, and the next stage that has anything to do, as of the program's `revision`. */
  entities: readonly number[];
  next: Stage | null;
}

export interface Program {
  plain: readonly Stage[];
  reviewing: readonly Stage[];
  revision: number;
}

/** Heads each list of stages, and is never run. */
const START: System = { phase: 'arrive' };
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

const ordered = new WeakMap<Declarations, System[]>();

export function createProgram(declared: Declarations, registry: Registry): Program {
  const systems = ordered.get(declared) ?? orderSystems(declared).map(([, system]) => system);
  ordered.set(declared, systems);
  const toStage = ({ query, run, each }: System): Stage => ({
    query: query ? registry.query(query) : null,
    run: run ?? null,
    each: each ?? null,
    entities: NO_ENTITIES,
    next: null,
  });
  return {
    plain: [START, ...systems.filter(({ phase }) => !SQUAD_PHASES.includes(phase))].map(toStage),
    reviewing: [START, ...systems].map(toStage),
    revision: -1,
  };
}

function link(stages: readonly Stage[]): void {
  let next: Stage | null = null;
  for (let at = stages.length - 1; at >= 0; at--) {
    const stage = stages[at];
    stage.next = next;
    if (stage.query !== null) stage.entities = stage.query.ids;
    if (stage.query === null || stage.entities.length > 0) next = stage;
  }
}

export function runProgram(world: GameWorld, program: Program): void {
  const { registry } = world;
  let stage: Stage | null = (world.run.tick[0] % SQUAD_REVIEW_EVERY === 1 ? program.reviewing : program.plain)[0];
  for (;;) {
    if (program.revision !== registry.revision) {
      program.revision = registry.revision;
      link(program.plain);
      link(program.reviewing);
    }
    stage = stage.next;
    if (stage === null) return;
    const { run, each, entities }: Stage = stage;
    if (run !== null) run(world, entities);
    else for (let i = 0; i < entities.length; i++) each?.(world, entities[i]);
  }
}
