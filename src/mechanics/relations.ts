import { RelationCode } from '../components/codes.ts';
import type { World } from '../components/world.ts';

export function relationOfTeams(world: World, team: number, other: number): number {
  return world.relations[team * world.team.goal.length + other];
}

export function hasNeutrals(world: World, team: number): boolean {
  for (let other = 0; other < world.team.goal.length; other++)
    if (relationOfTeams(world, team, other) === RelationCode.neutral) return true;
  return false;
}

/** How two agents stand to each other now, as a `RelationCode`. */
export function relationOf(world: World, agent: number, other: number): number {
  const { team } = world.components.role;
  return relationOfTeams(world, team[agent], team[other]);
}

export function areHostile(world: World, agent: number, other: number): boolean {
  return relationOf(world, agent, other) === RelationCode.hostile;
}

export function areNeutral(world: World, agent: number, other: number): boolean {
  return relationOf(world, agent, other) === RelationCode.neutral;
}

/** Teammates are allied too. */
export function areAllied(world: World, agent: number, other: number): boolean {
  return relationOf(world, agent, other) === RelationCode.allied;
}
