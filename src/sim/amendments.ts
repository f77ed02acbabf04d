import type { TimedCommand } from '../core/commands.ts';
import type { AgentSpec } from '../core/definitions.ts';
import { fileAgentsAfresh } from '../mechanics/neighbours.ts';
import { resolveAgent, type Scene, withOverrides } from '../scene/index.ts';
import { attachMachine } from './enlist.ts';
import { noteThings } from './furnish.ts';
import { numbersOf } from './numbers.ts';
import type { Amendments, World } from './world.ts';

export const NO_AMENDMENTS: Amendments = { sets: [], spawns: [] };

// Resolving a role checks the whole scene, which is too slow to do for each of a thousand spawns.
const spawnSpecs = new WeakMap<World, { scene: Scene; specs: Map<string, AgentSpec> }>();

/** What the scene, as it is now, makes of a spawned agent of this team and role. */
export function specForSpawn(world: World, team: string, role: string): AgentSpec {
  const { scene, plugins } = world;
  const known = spawnSpecs.get(world);
  const specs = known?.scene === scene ? known.specs : new Map<string, AgentSpec>();
  const key = JSON.stringify([team, role]);
  const spec = specs.get(key) ?? resolveAgent(scene, team, role, plugins);
  spawnSpecs.set(world, { scene, specs: specs.set(key, spec) });
  return spec;
}

/** The scene after these `set` commands. Those that the world has already applied are not applied again. */
function sceneAfter(world: World, sets: Amendments['sets']): Scene {
  const applied = world.amendments.sets;
  const goesOn = applied.every(({ path, value }, i) => sets[i]?.path === path && sets[i].value === value);
  return sets
    .slice(goesOn ? applied.length : 0)
    .reduce(
      (scene, { path, value }) => withOverrides(scene, { [path]: value }, world.plugins),
      goesOn ? world.scene : world.origin,
    );
}

/** Brings the scene, the roster and the machines in line with the stores, which the caller has already written. */
export function setAmendments(world: World, amendments: Amendments, scene = sceneAfter(world, amendments.sets)): void {
  const { roster, agentsById } = world;
  for (const { id } of world.amendments.spawns) agentsById.delete(id);
  world.amendments = amendments;
  if (world.scene !== scene) {
    world.scene = scene;
    world.params = scene.params as unknown as World['params'];
    Object.assign(world, numbersOf(scene, world.catalogue.words));
    noteThings(world);
  }
  for (let agent = 1; agent <= world.lastAgent; agent++) roster[agent] = scene.agents[agent - 1] ?? null;
  for (const { agent, id, team, role } of amendments.spawns) {
    roster[agent] = { ...specForSpawn(world, team, role), id };
    agentsById.set(id, agent);
  }
  for (let agent = 1; agent <= world.lastAgent; agent++) if (roster[agent]) attachMachine(world, agent);
}

/** Puts the world in a state that it, or another of its scene, was once in. */
export function loadState(
  world: World,
  memory: Uint8Array,
  amendments: Amendments,
  pending: readonly TimedCommand[],
): void {
  world.memory.set(memory);
  world.registry.reconcile(world);
  fileAgentsAfresh(world);
  world.pending = [...pending];
  // A step that threw has left its events undelivered.
  world.events.length = 0;
  setAmendments(world, amendments);
}
