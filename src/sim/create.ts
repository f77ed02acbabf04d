import { addComponents, addEntity, createWorld as createEntityWorld, query } from 'bitecs';
import { squadDefinition } from '../behaviour/tactics/squad-machine.ts';
import { Kind, SQUAD_SIZE } from '../components/codes.ts';
import type { Entities, Stores } from '../components/world.ts';
import { countEach } from '../core/count-each.ts';
import { GOALS } from '../core/definitions.ts';
import { InputError } from '../core/errors.ts';
import { MAX_SEED } from '../core/random.ts';
import type { Point } from '../core/vec3.ts';
import { compile } from '../hfsm/index.ts';
import type { Level } from '../level/level.ts';
import { isBakeOf } from '../level/store.ts';
import { createGrid } from '../mechanics/neighbours.ts';
import { Spot } from '../mechanics/places.ts';
import type { Plugin } from '../roles/extensions.ts';
import { assertPlacement, type Scene } from '../scene/index.ts';
import { catalogueFor } from '../scene/resolve/behaviour.ts';
import { callWaves } from '../systems/alarm.ts';
import { lockDoor } from '../systems/doors.ts';
import { NO_AMENDMENTS, setAmendments } from './amendments.ts';
import { enlist } from './enlist.ts';
import { agentOf } from './lookup.ts';
import { createSpreader } from './spread.ts';
import { AGENT_COMPONENTS, createStores } from './stores.ts';
import type { World } from './world.ts';

export interface WorldOptions {
  seed?: number;
  plugins?: readonly Plugin[];
}

const squadMachine = compile(squadDefinition);

function checkSeed(seed: number): number {
  if (Number.isInteger(seed) && seed >= 0 && seed <= MAX_SEED) return seed;
  throw new InputError(`a seed is a whole number from 0 to ${MAX_SEED}, not ${seed}`);
}

function countSquads(scene: Scene): number {
  const groups = countEach(scene.agents.map(({ team, wave }) => `${wave} ${team}`));
  const founded = [...groups.values()].reduce((sum, size) => sum + Math.ceil(size / SQUAD_SIZE), 0);
  // Each team may in turn fill every free slot, and leave one straggler in each squad that it founded.
  return founded + Math.min(scene.spawnCapacity, Math.ceil(scene.spawnCapacity / SQUAD_SIZE) * scene.teams.length);
}

const bagsOf = (scene: Scene): { at: Point; vault: number }[] =>
  scene.vaults.flatMap(({ at, bags }, vault) => Array.from({ length: bags }, () => ({ at, vault })));

/** Every entity is made now, later waves and free slots included, so that a run never adds or removes one. */
function createEntities(scene: Scene, stores: Stores, agents: number): Entities {
  const ecs = createEntityWorld();
  for (let i = 0; i < agents; i++)
    addComponents(ecs, addEntity(ecs), [stores.position, ...AGENT_COMPONENTS.map((name) => stores[name])]);
  const add = (kind: number, things: readonly unknown[], component: object): number[] => {
    things.forEach((_, index) => {
      const entity = addEntity(ecs);
      addComponents(ecs, entity, [stores.position, component]);
      stores.entity.kind[entity] = kind;
      stores.entity.index[entity] = index;
    });
    // A query's order depends on its history, and its result is live: keep a copy in id order.
    return [...query(ecs, [component])].sort((a, b) => a - b);
  };
  return {
    doors: add(Kind.door, scene.level.doors, stores.door),
    vaults: add(Kind.vault, scene.vaults, stores.vault),
    bags: add(Kind.bag, bagsOf(scene), stores.bag),
    alarmPanels: add(Kind.alarmPanel, scene.alarms, {}),
    ammoBoxes: add(Kind.ammoBox, scene.ammo, stores.ammoBox),
    exits: add(Kind.exit, scene.exits, {}),
  };
}

function furnish(world: World): void {
  const { scene } = world;
  const spot = new Spot();
  const sites = new Map<string, number>();
  const place = (entities: readonly number[], things: readonly { at: Point; id?: string }[]): void =>
    things.forEach(({ at, id }, index) => {
      spot.load(at).settle(world, 2);
      // A door stays on its threshold, wherever the nearest floor is.
      if (entities === world.doors) spot.load(at);
      spot.write(world.position, entities[index]);
      if (id !== undefined && entities !== world.exits) sites.set(id, entities[index]);
    });
  const bags = bagsOf(scene);
  place(world.doors, scene.level.doors);
  place(world.vaults, scene.vaults);
  place(world.bags, bags);
  place(world.alarmPanels, scene.alarms);
  place(world.ammoBoxes, scene.ammo);
  place(world.exits, scene.exits);
  world.sites = sites;
  for (const [index, door] of scene.level.doors.entries()) {
    world.door.open[index] = door.open ? 1 : 0;
    lockDoor(world, index, door.locked);
  }
  for (const [index, { vault }] of bags.entries()) world.bag.vault[world.bags[index]] = world.vaults[vault];
  for (const [index, box] of scene.ammo.entries()) world.ammoBox.magazines[world.ammoBoxes[index]] = box.magazines;
  for (const [index, team] of scene.teams.entries()) {
    world.team.goal[index] = GOALS.indexOf(team.goal);
    world.team.keys[index] = team.keys ? 1 : 0;
  }
}

function populate(world: World): void {
  const placeAt = createSpreader(world);
  const ranks = new Map<string, number>();
  for (const [index, spec] of world.scene.agents.entries()) {
    const rank = ranks.get(spec.team) ?? 0;
    ranks.set(spec.team, rank + 1);
    enlist(world, index + 1, spec, placeAt(spec), rank);
  }
  for (const [index, script] of world.scene.scripts.entries()) world.script.actor[index] = agentOf(world, script.agent);
  callWaves(world, 'start');
}

/** Makes a world at tick 0. The level is only read, and any number of worlds can share it. */
export function createWorld(scene: Scene, level: Level, { seed = 1, plugins = [] }: WorldOptions = {}): World {
  if (!isBakeOf(level, scene.level))
    throw new InputError(
      `the level was baked from other geometry than that of ${scene.file}: bake it from scene.level`,
    );
  assertPlacement(scene, level, plugins);
  const catalogue = catalogueFor(scene.extensions, plugins);
  const agents = scene.agents.length + scene.spawnCapacity;
  const objects = [scene.level.doors, scene.vaults, bagsOf(scene), scene.alarms, scene.ammo, scene.exits];
  const counts = {
    entities: objects.reduce((sum, things) => sum + things.length, agents + 1),
    doors: scene.level.doors.length,
    teams: scene.teams.length,
    squads: countSquads(scene),
    waves: scene.teams.reduce((sum, team) => sum + team.waves.length, 0),
    scripts: scene.scripts.length,
  };
  const { stores, memory } = createStores(agents, counts, catalogue);
  const world: World = {
    // Not a spread first: V8 gives each such object a new hidden class, which nearly halves the speed of later worlds.
    memory,
    ...stores,
    ...createEntities(scene, stores, agents),
    scene,
    level,
    lastAgent: agents,
    roster: new Array(agents + 1).fill(null),
    machines: new Array(agents + 1).fill(catalogue.machineFor('rifleman', 'external')),
    squadMachine,
    sites: new Map(),
    numberNames: catalogue.words.numbers,
    grid: createGrid(level, agents),
    listening: false,
    events: [],
    origin: scene,
    seed,
    plugins,
    catalogue,
    initial: new Uint8Array(memory.length),
    amendments: NO_AMENDMENTS,
    agentsById: new Map(),
    pending: [],
    stepping: false,
    listeners: [],
  };
  world.role.wave.fill(-1);
  furnish(world);
  populate(world);
  world.initial.set(memory);
  resetWorld(world, seed);
  return world;
}

/** Starts the world again from tick 0, as a new one with this seed would. */
export function resetWorld(world: World, seed: number): void {
  world.seed = checkSeed(seed);
  world.memory.set(world.initial);
  world.run.seed[0] = seed;
  world.pending = [];
  world.events.length = 0;
  setAmendments(world, NO_AMENDMENTS);
}
