import { createWorld as createEntityWorld } from 'bitecs';
import type { Plugin } from '../api/plugin.ts';
import { RelationCode, SQUAD_SIZE } from '../components/codes.ts';
import { countEach } from '../core/count-each.ts';
import { checkOptions, InputError } from '../core/errors.ts';
import { MAX_SEED } from '../core/random.ts';
import { openBarriers } from '../level/barriers.ts';
import type { Level } from '../level/level.ts';
import { isBakeOf } from '../level/store.ts';
import { agentOf } from '../mechanics/lookup.ts';
import { createGrid, fileAgents } from '../mechanics/neighbours.ts';
import type { Catalogue } from '../plugins/catalogue.ts';
import { catalogueOf } from '../scene/fitting-plugins.ts';
import { assertPlacement } from '../scene/placement.ts';
import type { Scene } from '../scene/scene.ts';
import { callWaves } from '../systems/waves.ts';
import { loadState, NO_AMENDMENTS } from './amendments.ts';
import { enlist } from './enlist.ts';
import { furnish, listThings } from './furnish.ts';
import { numbersOf } from './numbers.ts';
import { createProgram } from './program.ts';
import { createSpreader } from './spread.ts';
import { createStores } from './stores.ts';
import type { World } from './world.ts';

export interface WorldOptions {
  seed?: number;
  plugins?: readonly Plugin[];
}

const MOST_SPARES = 100_000;

function checkSeed(seed: number): number {
  if (Number.isInteger(seed) && seed >= 0 && seed <= MAX_SEED) return seed;
  throw new InputError(`a seed is a whole number from 0 to ${MAX_SEED}, not ${seed}`);
}

function countSquads(scene: Scene, { roles }: Catalogue): number {
  const groups = countEach(scene.agents.map(({ team, wave, tree }) => `${wave} ${!roles[tree].ownTree} ${team}`));
  const founded = [...groups.values()].reduce((sum, size) => sum + Math.ceil(size / SQUAD_SIZE), 0);
  // Each team may in turn fill every free slot, with roles of either sort, and leave one straggler in each squad that it founded.
  return founded + Math.min(scene.spawnCapacity, Math.ceil(scene.spawnCapacity / SQUAD_SIZE) * scene.teams.length * 2);
}

function countSpares(scene: Scene, { name, spares }: Plugin): number {
  const wanted = spares?.(scene) ?? 0;
  if (Number.isInteger(wanted) && wanted >= 0 && wanted <= MOST_SPARES) return wanted;
  throw new InputError(`plugin ${name}: spares: expected a whole number from 0 to ${MOST_SPARES}, not ${wanted}.`);
}

function populate(world: World): void {
  const { scene, game } = world;
  for (const [index, team] of scene.teams.entries()) {
    world.team.goal[index] = game.goals.findIndex(({ name }) => name === team.goal);
    world.team.keys[index] = team.keys ? 1 : 0;
    world.relations.set(
      team.relations.map((relation) => RelationCode[relation]),
      index * scene.teams.length,
    );
  }
  const placeAt = createSpreader(world);
  const ranks = new Map<string, number>();
  for (const [index, spec] of scene.agents.entries()) {
    const rank = ranks.get(spec.team) ?? 0;
    ranks.set(spec.team, rank + 1);
    enlist(world, index + 1, spec, placeAt(spec), rank);
  }
  for (const [index, script] of scene.scripts.entries()) world.script.actor[index] = agentOf(world, script.agent);
  callWaves(world);
}

/** Makes a world at tick 0. The level is only read, and any number of worlds can share it. */
export function createWorld(scene: Scene, level: Level, options: WorldOptions = {}): World {
  if (!scene?.hash) throw new InputError('createWorld: the scene comes first, as `await loadScene(...)` gives it.');
  if (!level?.nav) throw new InputError('createWorld: the level comes second, as `bakeLevel(scene.level)` gives it.');
  checkOptions('createWorld', options, ['seed', 'plugins']);
  const { seed = 1, plugins = [] } = options;
  if (!isBakeOf(level, scene.level)) {
    throw new InputError(
      `the level was baked from other geometry than that of ${scene.file}: bake it from scene.level`,
    );
  }
  const catalogue = catalogueOf(scene, plugins);
  assertPlacement(scene, level, plugins);
  const { words } = catalogue;
  // Every entity is made now, later waves, free slots and spares included, so that ids never depend on what happened.
  const lastAgent = scene.agents.length + scene.spawnCapacity;
  const lastSquad = lastAgent + countSquads(scene, catalogue);
  const firstSpare = lastSquad + listThings(scene, words).length + 1;
  const lastEntity = words.plugins.reduce((sum, plugin) => sum + countSpares(scene, plugin), firstSpare - 1);
  const { stores, memory } = createStores(catalogue, {
    lastAgent,
    lastSquad,
    lastEntity,
    doors: level.sight.barrierCount,
    teams: scene.teams.length,
    waves: scene.teams.reduce((sum, team) => sum + team.waves.length, 0),
    scripts: scene.scripts.length,
  });
  const world = createEntityWorld<World>({
    // Not a spread first: V8 gives each such object a new hidden class, which nearly halves the speed of later worlds.
    memory,
    ...stores,
    ...numbersOf(scene, words),
    params: scene.params as unknown as World['params'],
    game: catalogue.game(),
    scene,
    level,
    lastAgent,
    lastSquad,
    firstSpare,
    roster: new Array(lastAgent + 1).fill(null),
    things: new Array(firstSpare).fill(null),
    machines: new Array(lastAgent + 1).fill(catalogue.machineFor('rifleman', 'external')),
    agentsById: new Map(),
    sites: new Map(),
    grid: createGrid(level, lastAgent),
    listening: false,
    events: [],
    origin: scene,
    seed,
    plugins,
    catalogue,
    program: createProgram(words, stores.registry),
    initial: new Uint8Array(memory.length),
    amendments: NO_AMENDMENTS,
    pending: [],
    stepping: false,
    listeners: [],
  });
  world.registry.attach(world);
  world.doorways.open.set(openBarriers(scene.level));
  furnish(world);
  populate(world);
  fileAgents(world);
  for (const hook of world.game.hooks.setUp) hook(world);
  world.initial.set(memory);
  resetWorld(world, seed);
  return world;
}

/** Starts the world again from tick 0, as a new one with this seed would. */
export function resetWorld(world: World, seed: number): void {
  world.seed = checkSeed(seed);
  loadState(world, world.initial, NO_AMENDMENTS, []);
  world.run.seed[0] = seed;
}
