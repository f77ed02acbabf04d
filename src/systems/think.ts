import type { World } from '../components/world.ts';
import { statePath, think } from '../hfsm/index.ts';

export function thinkAsSquads(world: World, squads: readonly number[]): void {
  for (let i = 0; i < squads.length; i++) think(world.game.squadMachine, world.squadMinds, world, squads[i]);
}

export function thinkAsAgents(world: World, agents: readonly number[]): void {
  for (let i = 0; i < agents.length; i++) think(world.machines[agents[i]], world.minds, world, agents[i]);
}

/** A climber's mind rests, but one that a change of brain has halted still needs a state. */
export function restartMind(world: World, agent: number): void {
  const machine = world.machines[agent];
  if (statePath(machine, world.minds, agent).length === 0) think(machine, world.minds, world, agent);
}
