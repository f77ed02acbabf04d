import { entitiesWith } from '../components/membership.ts';
import type { World } from '../components/world.ts';
import { InputError, unknownName } from '../core/errors.ts';
import { specOf } from './report.ts';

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

/** The entity of the thing with this id, which must be one that can be used. */
export function siteOf(world: World, id: string): number {
  const usable = [...world.sites].filter(([, site]) => world.game.kinds[world.components.thing.kind[site]].use);
  const found = usable.find(([other]) => other === id);
  if (!found) throw new InputError(unknownName('thing to use', id, [...new Map(usable).keys()]));
  return found[1];
}

/** Every agent that has a name, present or not. */
export function agentsOf(world: World): readonly number[] {
  return entitiesWith(world.components.role);
}

/** One of the plugins' `stats`, as the scene now gives it to the agent. */
export function statOf(world: World, agent: number, stat: string): number {
  return specOf(world, agent)[stat] as number;
}
