import { endScript } from '../behaviour/tasks/script.ts';
import { Life, OrderCode } from '../components/codes.ts';
import type { Command } from '../core/commands.ts';
import { InputError } from '../core/errors.ts';
import { agentOf } from '../mechanics/lookup.ts';
import { endOrder } from '../mechanics/orders.ts';
import { withdraw } from '../systems/wounds.ts';
import { specForSpawn } from './amendments.ts';
import { enlist, leaveSquad } from './enlist.ts';
import { findGround } from './ground.ts';
import { type Plan, whyOut } from './plan.ts';
import { vacate } from './stores.ts';
import type { World } from './world.ts';

function freeId(world: World, stem: string): string {
  let number = 1;
  while (world.agentsById.has(`${stem}.${number}`)) number++;
  return `${stem}.${number}`;
}

export function planSpawn(world: World, input: Extract<Command, { type: 'spawn' }>): Plan {
  const spec = specForSpawn(world, input.team, input.role);
  const ground = findGround(world, input.at);
  const agent = world.roster.indexOf(null, world.scene.agents.length + 1);
  if (agent < 0)
    throw new InputError(`there is no room to spawn: the scene's spawnCapacity is ${world.scene.spawnCapacity}`);
  if (input.id !== undefined && world.agentsById.has(input.id))
    throw new InputError(`there is already an agent "${input.id}"`);
  return () => {
    const id = input.id ?? freeId(world, spec.id);
    enlist(
      world,
      agent,
      { ...spec, id, control: input.control ?? 'ai', vitals: input.vitals ?? 'world' },
      ground,
      agent,
    );
    const spawns = [...world.amendments.spawns, { agent, id, team: spec.team, role: spec.role }];
    world.amendments = { ...world.amendments, spawns };
  };
}

/** Nothing may go on pointing at a slot that another agent will fill. */
function freeSlot(world: World, agent: number, id: string): void {
  const { intent, order } = world.components;
  leaveSquad(world, agent);
  for (let other = 1; other <= world.lastAgent; other++) {
    if (order.kind[other] === OrderCode.guard && order.target[other] === agent) endOrder(world, other);
    if (intent.aimAt[other] === agent) intent.shoot[other] = 0;
  }
  vacate(world, agent);
  world.roster[agent] = null;
  world.agentsById.delete(id);
  world.amendments = { ...world.amendments, spawns: world.amendments.spawns.filter((other) => other.id !== id) };
}

export function planRemove(world: World, input: Extract<Command, { type: 'remove' }>): Plan {
  const agent = agentOf(world, input.agent);
  return () => {
    const life = world.components.health.life[agent];
    const gone = life === Life.escaped || (life === Life.absent && world.components.role.wave[agent] < 0);
    if (gone && agent <= world.scene.agents.length) return whyOut(world, agent);
    // One that has escaped stays counted as such.
    if (life !== Life.escaped) withdraw(world, agent, Life.absent);
    endScript(world, agent);
    world.components.role.wave[agent] = -1;
    if (agent > world.scene.agents.length) freeSlot(world, agent, input.agent);
  };
}
