import type { World } from '../components/world.ts';
import { think } from '../hfsm/index.ts';

export function thinkAsSquads(world: World, squads: readonly number[]): void {
  for (let i = 0; i < squads.length; i++) think(world.game.squadMachine, world.squadMinds, world, squads[i]);
}

export function thinkAsAgents(world: World, agents: readonly number[]): void {
  for (let i = 0; i < agents.length; i++) think(world.machines[agents[i]], world.minds, world, agents[i]);
}
