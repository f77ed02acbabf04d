import { InputError, unknownName } from '../core/errors.ts';
import type { World } from './world.ts';

/** The entity of the agent with this id. */
export function agentOf(world: World, id: string): number {
  const agent = world.agentsById.get(id);
  if (agent === undefined) throw new InputError(unknownName('agent', id, [...world.agentsById.keys()]));
  return agent;
}

export function teamOf(world: World, name: string): number {
  const names = world.scene.teams.map((team) => team.name);
  if (!names.includes(name)) throw new InputError(unknownName('team', name, names));
  return names.indexOf(name);
}

export function siteOf(world: World, id: string): number {
  const site = world.sites.get(id);
  if (site === undefined)
    throw new InputError(unknownName('door, vault, alarm panel or ammo box', id, [...world.sites.keys()]));
  return site;
}

/** Every agent that has a name, present or not. */
export function agentsOf(world: World): number[] {
  return world.roster.flatMap((spec, agent) => (spec ? agent : []));
}
