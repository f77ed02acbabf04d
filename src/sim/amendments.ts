import type { AgentSpec } from '../core/definitions.ts';
import { resolveAgent, withOverrides } from '../scene/index.ts';
import { attachMachine } from './enlist.ts';
import type { Amendments, World } from './world.ts';

export const NO_AMENDMENTS: Amendments = { sets: [], spawns: [] };

/** Brings the scene, the roster and the machines in line with the stores, which the caller has already written. */
export function setAmendments(world: World, amendments: Amendments): void {
  const before = world.amendments;
  world.amendments = amendments;
  if (amendments.sets !== before.sets && JSON.stringify(amendments.sets) !== JSON.stringify(before.sets)) {
    world.scene = amendments.sets.reduce(
      (scene, { path, value }) => withOverrides(scene, { [path]: value }, world.plugins),
      world.origin,
    );
  }
  const { scene, roster } = world;
  for (let agent = 1; agent <= world.lastAgent; agent++) roster[agent] = scene.agents[agent - 1] ?? null;
  for (const { agent, id, team, role } of amendments.spawns) {
    roster[agent] = { ...resolveAgent(scene, team, role, world.plugins), id } satisfies AgentSpec;
  }
  for (let agent = 1; agent <= world.lastAgent; agent++) if (roster[agent]) attachMachine(world, agent);
}
